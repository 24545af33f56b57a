// Counts moves, plays seeded games, and reads them back from PGN.
import { Chess, validateFen } from "chess.js";
import { checksum, pick, refused } from "./support.ts";

console.log(new Chess().perft(3), new Chess("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1").perft(2));
for (let round = 1; round <= 3; round++) {
  const game = new Chess();
  game.setHeader("Round", String(round));
  while (!game.isGameOver() && game.moveNumber() < 70) {
    const moves = game.moves();
    game.move(moves.find((it) => it.endsWith("#")) ?? pick(moves));
    if (game.inCheck()) game.setComment("check");
  }
  const copy = new Chess();
  copy.loadPgn(game.pgn());
  console.log(game.fen(), game.hash(), game.isCheckmate(), copy.fen() === game.fen(), copy.getComments().length, checksum(game.pgn()));
}
const opera = new Chess();
opera.loadPgn(`[Site "Paris"]\n\n1. e4 e5 2. Nf3 d6 3. d4 Bg4 {weak} 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 (9... Qc7) 10. Nxb5 cxb5
11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0`);
console.log(opera.ascii(), opera.isCheckmate(), opera.attackers("d8", "w"), opera.undo());
console.log(validateFen("8/8/8/8/8/8/8/8 w - - 0 1"));
refused(() => new Chess().move("e5"));
refused(() => new Chess().loadPgn("1. e4 {open"));
