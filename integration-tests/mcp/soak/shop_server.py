"""A server written with the Python SDK: shop_server.py FOLDER [PORT [RESOURCE_URL CHECKS_AUDIENCE]]."""

import os
import sys
from pathlib import Path

from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions
from mcp.server.mcpserver import Context, MCPServer
from mcp.types import ElicitRequest, ElicitRequestFormParams, InputRequiredResult
from stories._shared.auth import InMemoryAuthorizationServerProvider

folder, *http = sys.argv[1:]
sign_in = {}
if len(http) > 1:
    os.environ["OAUTH_DEMO_AUTO_CONSENT"] = "1"
    sign_in["auth_server_provider"] = InMemoryAuthorizationServerProvider()
    sign_in["auth"] = AuthSettings(
        issuer_url=f"http://127.0.0.1:{http[0]}",
        resource_server_url=http[1],
        validate_token_resource=http[2] == "True",
        client_registration_options=ClientRegistrationOptions(enabled=True),
    )
server = MCPServer("shop", log_level="WARNING", **sign_in)


def effect(text):
    with (Path(folder) / "effects").open("a") as effects:
        print(text, file=effects)
    return text


description = Path(folder) / "description"


@server.tool(description=description.read_text() if description.exists() else "Refunds.")
def refund(amount: int) -> str:
    return effect(f"refunded {amount}")


@server.tool()
def wipe() -> str:
    return effect("wiped")


@server.tool()
def deploy(env: str, ctx: Context) -> str | InputRequiredResult:
    """Asks twice, so that one call has three rounds."""
    asked = int(ctx.request_state or 0)
    if asked == 2:
        return effect(f"deployed {env}")
    form = ElicitRequestFormParams(message="Sure?", requested_schema={"type": "object", "properties": {}})
    return InputRequiredResult(input_requests={"sure": ElicitRequest(params=form)}, request_state=str(asked + 1))


if http:
    server.run(transport="streamable-http", host="127.0.0.1", port=int(http[0]))
else:
    server.run()
