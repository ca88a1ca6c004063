// The globals that the libraries' scripts define. The libraries are installed only for a run of the benchmark, so their
// own types are not at hand.
declare const Phaser: any;
declare const PIXI: any;
declare function startRuntime(options: object): Promise<any>;
