import { type Bug, demonstrator } from '../../harness/bugs.ts';

const { recorded } = demonstrator('bag', {
  deal: '⎕⎕ZYYXWWVVUUUUTTTTTTSSSSRRRRRRQPPOOOOOOOONNNNNNMMLLLLKJIIIIIIIIIHHGGGFFEEEEEEEEEEEEDDDDCCBBAAAAAAAAA',
});

const ODD_ANSWERS = 'n,N,,NO, N,no,Y,Never,?,N,yes,YN,NY,0,N,é,Y,N,nN,N'.split(',');

export const BAG_BUGS: readonly Bug[] = [
  {
    name: 'anything but N',
    effect: 'Any answer that does not begin with a capital N scores as a yes.',
    shownBy: recorded(
      'odd-answers',
      ODD_ANSWERS.map((answer) => `${answer}{enter}`),
    ),
    look: "Player B's 29 includes points for the answers 0 and é.",
  },
];
