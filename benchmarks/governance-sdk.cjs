// Times Microsoft's executeWithGovernance as Timing.java times a call, and prints the same line.
// Its audit keeps 10,000 entries and costs more once it is full. With the argument "fresh" it never is.
const sdk = require("./target/speed/node_modules/@microsoft/agent-governance-sdk");

const policyRules = Array.from({ length: 10 }, (_, i) => ({
  action: "refund",
  effect: "deny",
  conditions: { order: `A-${i}` },
})).concat({ action: "*", effect: "allow" });
const note = "The parcel came late and one of the two cups was broken. ";
const newClient = () => sdk.AgentMeshClient.create("shop", { policyRules });
const fresh = process.argv[2] === "fresh";
let client = newClient();

async function second() {
  const micros = [];
  for (const end = performance.now() + 1000; performance.now() < end; ) {
    if (fresh && micros.length % 5000 === 0) client = newClient();
    const args = { order: "A-1042", amount: 1 + (micros.length % 100), note };
    const began = performance.now();
    const { decision } = await client.executeWithGovernance("refund", args);
    micros.push((performance.now() - began) * 1000);
    if (decision !== "allow") throw new Error("a call was refused");
  }
  return micros.sort((a, b) => a - b);
}

(async () => {
  for (let warm = 0; warm < 4; warm++) await second();
  const seconds = [await second(), await second(), await second()];
  const median = (sorted) => sorted[sorted.length >> 1];
  const [micros] = seconds.sort((a, b) => median(a) - median(b));
  const at = (share) => micros[Math.floor(micros.length * share)];
  const mean = micros.reduce((a, b) => a + b) / micros.length;
  console.log(at(0.5), at(0.99), mean, 0, micros.length);
})();
