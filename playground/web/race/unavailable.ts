/** The program needs something that Race does not have. That is no fault of the program's. */
export class Unavailable extends Error {
  constructor(what: string) {
    super(`Race cannot run this program: it has no ${what}.`);
  }
}
