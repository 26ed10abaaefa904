import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { DEFAULT_FREE_MEMORY } from '../../../../bios/setup.ts';
import { count } from '../../../../harness/comparison/differences.ts';
import { InputError } from '../../../../roms/input-error.ts';
import { DICTIONARY_NAME } from '../../../scramble/formats/dictionary.ts';
import type { GameView } from '../../../scramble/game-view.ts';
import { gameOn } from '../../../scramble/scramble.ts';
import { describeStanding, describeTurns } from '../../../scramble/tools/commentary.ts';
import type { GameRecord } from '../../../scramble/tools/game-record.ts';
import { toGcg } from '../../../scramble/tools/gcg.ts';
import type { LegalMove } from '../../../scramble/tools/legal-moves.ts';
import { rackText } from '../../../scramble/tools/notation.ts';
import { printBoard, printStatistics } from '../../../scramble/tools/printouts.ts';
import { describeMerge, mergeWords } from '../../../scramble/word-lists/merge.ts';
import { download } from '../../devices/files.ts';
import { fileName } from '../../model/exports.ts';
import { watchRun } from '../../model/playback.ts';
import type { Run } from '../../model/run.ts';
import { editFile, nextDiskOf, printOnPaper } from '../../model/tools.ts';
import { Button, openPanel, Section } from '../../views/controls.tsx';
import { overlay } from '../../views/monitor.tsx';
import { FileChange } from '../file-change.tsx';
import { PortOnly } from '../port-only.tsx';
import { analystFor, MoveList, MoveOverlay, newTilesOf } from './moves.tsx';
import { Practice } from './practice.tsx';

const PERSONAL_DICTIONARY = 'PERSDICT.TXT';

interface GameProps {
  readonly run: Run;
  readonly record: GameRecord;
  /** This changes with every turn, undo and new game. */
  readonly turns: string;
}

export function Tools({ run }: { run: Run }): JSX.Element {
  watchRun();
  const merged = useSignal<readonly string[]>([]);
  const game = gameOn(run.session.machine);
  const record = game?.record();
  const turns = `${run.id} ${record?.turns.map(({ rack, word }) => rackText(rack) + word)}`;
  const merge = async (): Promise<void> => {
    merged.value = await mergePersonalDictionary(run);
  };
  return (
    <>
      {game && record ? (
        <>
          <BestMoves run={run} record={record} turns={turns} game={game} />
          <Turns run={run} record={record} turns={turns} />
        </>
      ) : (
        <PortOnly run={run}>Best moves and the list of turns appear here once the tiles are dealt.</PortOnly>
      )}
      <Practice run={run} game={record && game} />
      <Section title="Personal dictionary">
        <p>Scramble writes the words that you Add to PERSDICT.TXT, and never reads them.</p>
        <div class="row">
          <Button action={merge}>Merge into the dictionary</Button>
        </div>
        <FileChange run={run} lines={merged.value} />
      </Section>
    </>
  );
}

/** Gives what was done, as lines to show. */
async function mergePersonalDictionary(run: Run): Promise<string[]> {
  const disk = nextDiskOf(run);
  const [dictionary, list] = [disk.get(DICTIONARY_NAME), disk.get(PERSONAL_DICTIONARY)];
  if (!dictionary || !list)
    throw new InputError(`There is no ${PERSONAL_DICTIONARY} yet. Answer Add when a word is challenged.`);
  const merge = mergeWords(dictionary, list, DEFAULT_FREE_MEMORY);
  if (merge.added.length > 0) await editFile(run, DICTIONARY_NAME, merge.dictionary);
  return describeMerge(merge);
}

function BestMoves({ run, record, turns, game }: GameProps & { game: GameView }): JSX.Element {
  const isOn = useSignal(false);
  const picked = useSignal<LegalMove | undefined>(undefined);
  const isHumansTurn = !record.isOver && !record.players[record.current].isComputer && !run.session.busy;
  const position = isOn.value && isHumansTurn ? game.position() : undefined;
  const rack = position && [...rackText(position.rack)].sort().join('');
  const moves = useMemo(() => position && analystFor(run).legalMoves(position), [turns, rack]);
  const chosen = moves?.find((move) => move === picked.value) ?? moves?.[0];
  const isCovered = game.dialog !== undefined;
  useEffect(() => {
    overlay.value =
      position && chosen && !isCovered ? <MoveOverlay tiles={newTilesOf(chosen, position.board)} /> : undefined;
    return () => {
      overlay.value = undefined;
    };
  }, [chosen, isCovered]);
  const toggle = (): void => {
    isOn.value = !isOn.value;
  };
  const choose = (move: LegalMove): void => {
    picked.value = move;
  };
  return (
    <Section title="Best moves">
      <div class="row">
        <Button on={isOn.value} action={toggle} resumes>
          Show on the board
        </Button>
        {isOn.value && (
          <span class="quiet">
            {moves ? `${count(moves.length, 'legal move')}. A capital is a blank.` : 'On a human’s turn.'}
          </span>
        )}
      </div>
      {moves && <MoveList moves={moves} chosen={chosen} choose={choose} resumes />}
    </Section>
  );
}

function Turns({ run, record, turns }: GameProps): JSX.Element {
  const lines = useMemo(() => describeTurns(record, analystFor(run).missedMoves(record)), [turns]);
  const print = (bytes: Uint8Array): Promise<void> => {
    openPanel.value = 'Printer';
    return printOnPaper(run, bytes);
  };
  return (
    <Section title="Turns">
      <p>{describeStanding(record)}</p>
      <ol class="turns" reversed>
        {lines.toReversed().map((line, index) => (
          <li key={lines.length - index}>{line}</li>
        ))}
      </ol>
      <div class="row">
        <Button action={() => print(printBoard(record))}>Print the board</Button>
        <Button action={() => print(printStatistics(record))}>Print the statistics</Button>
        <Button action={() => download(fileName(run, '.gcg'), toGcg(record))}>Export GCG</Button>
      </div>
    </Section>
  );
}
