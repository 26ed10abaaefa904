import type { Coroutine } from '../../../bios/coroutine.ts';
import { characterOf } from '../../../bios/services/keys.ts';
import { cp437 } from '../../../roms/code-page-437.ts';
import { LINE } from '../basic/errors.ts';
import { inputText } from '../basic/input.ts';
import { fold } from '../basic/values.ts';
import type { Game } from '../game.ts';
import { createPlayer, hasNames, loadPlayer, type PlayerRecord, prepareNames, readNames } from '../player-files.ts';

const LONGEST_NAME = 8;
const BLACK_ON_GREY = 0x70;
const NAME_COLOURS = 6;

export function* askForPlayer(game: Game): Coroutine<PlayerRecord> {
  const { files } = game.machine;
  game.screen.clear();
  prepareNames(files);
  const chosen = hasNames(files) ? yield* offerNames(game) : undefined;
  if (chosen !== undefined) return loadPlayer(files, chosen);
  const typed = yield* typeName(game);
  for (const name of readNames(files, LINE.findName)) if (fold(name) === fold(typed)) return loadPlayer(files, typed);
  return createPlayer(files, typed);
}

function* offerNames(game: Game): Coroutine<string | undefined> {
  const { screen } = game;
  screen.at(7, 5).printLine('Is your NAME on file? (Y/N)');
  if (!(yield* answersYes(game))) return undefined;
  let offered = 0;
  for (const name of readNames(game.machine.files, LINE.offerNames)) {
    screen.colour(BLACK_ON_GREY + (offered++ % NAME_COLOURS));
    screen.at(9, 5).print('Then are you ', name, '? (Y/N)').spaces(6);
    if (yield* answersYes(game)) return name;
  }
  return undefined;
}

function* answersYes({ machine }: Game): Coroutine<boolean> {
  for (;;) {
    const answer = fold(String.fromCharCode(characterOf(yield* machine.keyboard.read())));
    if (answer === 'Y' || answer === 'N') return answer === 'Y';
  }
}

function* typeName(game: Game): Coroutine<string> {
  for (;;) {
    game.screen.colour(BLACK_ON_GREY).at(12, 5).printLine('OK then in 8 letters or less');
    game.screen.at(14, 39).print(cp437('◄')).at(14, 15);
    const name = yield* inputText(game, 'Type your name: ');
    if (name !== '') return name.slice(0, LONGEST_NAME);
  }
}
