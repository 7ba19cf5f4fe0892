/** What the MCP proxies and the hooks in MCP servers share. */
@NullMarked
package deliberate.internal.mcp;

import org.jspecify.annotations.NullMarked;
