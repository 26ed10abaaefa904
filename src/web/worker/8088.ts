// The worker in which an original runs on the 8088. protocol.ts says how it is spoken to.
import { Follower } from './follower.ts';
import { failureOf, noNews, type Opening, type Report, type Request } from './protocol.ts';

/** A program that cannot even be loaded gives the reason in answer to every request. */
function open(opening: Opening): (request: Request) => Report {
  try {
    const follower = new Follower(opening, () => performance.now());
    return (request) => follower.answer(request);
  } catch (error) {
    return () => ({ state: failureOf(error), restMs: 0, secondsAtWork: 0, ...noNews() });
  }
}

self.onmessage = ({ data }: MessageEvent<Opening>) => {
  const answer = open(data);
  self.onmessage = ({ data: request }: MessageEvent<Request>) => self.postMessage(answer(request));
};
