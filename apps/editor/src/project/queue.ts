/** Runs asynchronous jobs one at a time, in order. */
export class Queue {
    private last: Promise<unknown> = Promise.resolve();

    run<Value>(job: () => Promise<Value>): Promise<Value> {
        const result = this.last.then(job);
        this.last = result.catch(() => undefined);
        return result;
    }
}
