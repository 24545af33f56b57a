class Box {
  open() {
    return this.#lid;
  }
}
console.log(new Box(), /(?<a>.)(?<a>.)/);
