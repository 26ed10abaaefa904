/** Has the calls on a running original take their turn. The first that fails closes it, and later ones are refused. */
export class Turns {
  isClosed = false;
  private lastCall: Promise<unknown> = Promise.resolve();

  constructor(private readonly close: () => Promise<void>) {}

  take<Result>(call: () => Promise<Result>): Promise<Result> {
    const result = this.lastCall.then(() => {
      if (this.isClosed) throw new Error('The original has been closed');
      return call();
    });
    const guarded = result.catch(async (error: unknown) => {
      await this.close();
      throw error;
    });
    this.lastCall = guarded.catch(() => {});
    return guarded;
  }
}

export function closedWhileRunning(): Error {
  return new Error('The original was closed while it was running');
}
