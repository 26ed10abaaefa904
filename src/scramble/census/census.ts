// One line of the census: the game that computers play from one seed.
import { type Disk, hashOf } from '../../../roms/disk.ts';
import { DICTIONARY_NAME } from '../formats/dictionary.ts';
import type { Level } from '../rules/game.ts';
import { selfplay } from '../rules/selfplay.ts';
import { RACK_SIZE } from '../rules/tiles.ts';
import { loadHeadless } from '../start-up.ts';
import { sortedWordGraph } from '../tools/move-generator.ts';
import { noteBugsOfPlay, noteBugsOfSearch } from './bugs-hit.ts';

/** What all the lines of one census have in common. */
export interface CensusTerms {
  readonly players: readonly Level[];
  /** The start of the dictionary's SHA-256. */
  readonly dictionary: string;
  /** Whether `bugs` covers those that hide a better move. Finding them takes a full search at every turn. */
  readonly missedMoves: boolean;
}

export interface CensusEntry extends CensusTerms {
  readonly ticks: number;
  readonly finalScores: readonly number[];
  readonly turnCount: number;
  readonly bestMove?: { readonly player: number; readonly word: string; readonly score: number };
  readonly bugs: readonly string[];
  readonly endless: boolean;
}

function dictionaryOf(disk: Disk): Uint8Array {
  return disk.get(DICTIONARY_NAME) ?? new Uint8Array();
}

/** Throws if the disk cannot be played on. */
export function censusTerms(disk: Disk, players: readonly Level[], missedMoves: boolean): CensusTerms {
  loadHeadless(disk);
  return { players, dictionary: hashOf(dictionaryOf(disk)).slice(0, 12), missedMoves };
}

export function censusTaker(disk: Disk, terms: CensusTerms): (ticks: number) => CensusEntry {
  const seeded = loadHeadless(disk);
  const graph = terms.missedMoves ? sortedWordGraph(dictionaryOf(disk)) : undefined;
  const rack = new Uint8Array(RACK_SIZE);
  return (ticks) => {
    const game = seeded(ticks);
    const bugs = new Set<string>(game.random.state === 0 ? ['seed 0'] : []);
    const {
      turns,
      finalScores,
      endless = false,
    } = selfplay(game, terms.players, {
      chose(move) {
        rack.set(game.mover.rack);
        if (graph) noteBugsOfSearch(bugs, game, graph, move);
      },
      laid: (play) => noteBugsOfPlay(bugs, game, play, rack),
    });
    let bestMove: CensusEntry['bestMove'];
    for (const turn of turns) {
      if (turn.action !== 'play' || turn.score <= (bestMove?.score ?? -1)) continue;
      bestMove = { player: turn.player, word: turn.word, score: turn.score };
    }
    return { ticks, finalScores, turnCount: turns.length, bestMove, bugs: [...bugs].sort(), endless, ...terms };
  };
}
