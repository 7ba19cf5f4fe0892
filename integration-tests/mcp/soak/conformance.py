"""Runs the MCP conformance suite on a server, directly and through the proxy, and compares."""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from processes import forks, free_port, listening, proxy

REVISIONS = ["2025-11-25", "2026-07-28"]

# No scenario calls this tool, but with a rule in force the proxy is as strict as it ever is.
CONFIG = "policy: {rules: [{tool: wipe, effect: deny}]}\n"


def score(url, revision, folder):
    """For each scenario, how often each check ended in each way."""
    results = Path(tempfile.mkdtemp(dir=folder))
    command = [sys.argv[1], "server", "--url", url, "--requirements", revision, "-o", results]
    ran = subprocess.run(command, capture_output=True, text=True)
    scenarios = {}
    for file in results.glob("**/checks.json"):
        name = re.sub(r"^server-|-\d{4}-\d\d-\d\dT.*", "", file.parent.name)
        checks = json.loads(file.read_text())
        scenarios[name] = Counter((c["id"], c["status"]) for c in checks if c["status"] != "INFO")
    if not any(status == "SUCCESS" for checks in scenarios.values() for _, status in checks):
        sys.exit(f"No check passed at {url}:\n{ran.stdout}{ran.stderr}")
    return scenarios


def summary(scenarios):
    passed = sum(all(status != "FAILURE" for _, status in checks) for checks in scenarios.values())
    ends = Counter(status for checks in scenarios.values() for _, status in checks.elements())
    return f"{passed} of {len(scenarios)} scenarios pass; checks: {dict(sorted(ends.items()))}"


def main(folder):
    (folder / "deliberate.yaml").write_text(CONFIG)
    port = free_port()
    server = [sys.executable, "-m", "mcp_everything_server", "--port", str(port)]
    differing = 0
    for revision in REVISIONS:
        # Scenarios change the server, so each pass gets a new one.
        with listening(server, port, folder) as upstream:
            direct = score(upstream, revision, folder)
        with listening(server, port, folder) as upstream, proxy(folder, upstream) as front:
            proxied = score(front, revision, folder)
        print(f"MCP {revision}, direct:  {summary(direct)}")
        print(f"MCP {revision}, proxied: {summary(proxied)}")
        for name in sorted(direct.keys() | proxied.keys()):
            without, through = direct.get(name, Counter()), proxied.get(name, Counter())
            if without != through:
                differing += 1
                print(f"  {name}: direct {list(without - through)}, proxied {list(through - without)}")
    print(f"{differing} scenarios differ. The proxy recorded {len(forks(folder))} calls.")
    return 1 if differing or not forks(folder) else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary)))
