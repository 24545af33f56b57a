const length = "🍐".length;
cosnole.log("🍐", lenght, { lenth }, length, nowhere);
export const folder = __dirname;
