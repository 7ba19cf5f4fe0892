/** Code that sees the host's copy of the MCP SDK. */
@NullMarked
package deliberate.internal.agent.mcp.hook;

import org.jspecify.annotations.NullMarked;
