package deliberate.internal.export;

/** {@code README.txt}. A test runs every line that starts with {@code $}. */
final class PackReadme {
  static final String FILE = "README.txt";

  private static final String CONTENTS =
      """
      DELIBERATE EXPORT PACK

      This folder is evidence of what an AI agent's tools were asked to do, which
      calls were stopped, and who approved which. Open replay/index.html to read it.

        runs/           the records, one JSON object a line, copied byte for byte
        policies/       the rules that were in force; a record names one by its hash
        ledger/         if the runs were kept with a ledger: its checkpoint, and for
                        each run a proof that the checkpoint lists it
        replay/         the same records as pages
        manifest.json   totals, the selection, and each run's hash and validation
        CHECKSUMS.txt   the SHA-256 of each file above, and of this one

      CHECKING IT

      Run these in this folder. On macOS, write "shasum -a 256" for "sha256sum".

      1. No file was changed or removed. This prints nothing if so:

        $ sha256sum --check --strict --quiet CHECKSUMS.txt

      2. No file was added. This prints nothing if so:

        $ (find . ! -type d | cut -c3-; cut -c67- CHECKSUMS.txt; %s) | sort | uniq -u | diff /dev/null -

      """;

  private static final String SIGNED =
      """
      3. The list of hashes was signed by the key that you expect. Get the public key
         from its owner, not from this pack, and save it beside this folder as
         signer.pub. With OpenSSL 3, this prints "Signature Verified Successfully":

        $ sed -n 's/^  "signature": "\\(.*\\)"$/\\1/p' signature.json | openssl base64 -d -A > ../pack.sig
        $ openssl pkeyutl -verify -pubin -inkey ../signer.pub -rawin -in CHECKSUMS.txt -sigfile ../pack.sig

      """;

  private static final String UNSIGNED =
      """
      This pack is NOT SIGNED. The checks above find accidents. They do not find
      someone who changes a file and CHECKSUMS.txt together.

      """;

  private static final String LIMITS =
      """
      "deliberate verify FOLDER" does the same, and also follows each run's hash
      chain: a line's prev_hash is the SHA-256 of the line before it.

      THE LEDGER

      ledger/checkpoint.txt is a C2SP checkpoint of an RFC 6962 tree. Each line of
      ledger/inclusion.jsonl has an entry (the leaf), its index and its audit path.
      An entry's "hash" or "new_hash" is the SHA-256 of its run's last line, without
      the line end. "deliberate verify" checks these, and so can any RFC 6962 tool.
      Keep the checkpoint: with it you can tell if the ledger is rewritten later.

      ledger/checkpoint.tsr, if it is there, is an RFC 3161 timestamp. With the
      authority's root certificate beside this folder, this prints "Verification: OK":

        openssl ts -verify -data ledger/checkpoint.txt -in ledger/checkpoint.tsr -CAfile ../tsa.pem

      WHAT THIS CANNOT SHOW

      The pack holds the runs that its maker selected. "left_out" in manifest.json
      is the maker's count of the period's other runs; only "deliberate audit", on
      the whole ledger, shows that none is missing. Reasoning, alternatives and
      confidence are the model's own report. A record's time comes from the recording
      machine's clock. Whoever holds a signing key can sign anything.
      """;

  private PackReadme() {}

  static String text(boolean signed) {
    return CONTENTS.formatted("echo CHECKSUMS.txt" + (signed ? "; echo signature.json" : ""))
        + (signed ? SIGNED : UNSIGNED)
        + LIMITS;
  }
}
