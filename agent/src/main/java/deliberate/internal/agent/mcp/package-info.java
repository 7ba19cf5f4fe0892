/** MCP servers written with the Java SDK. */
@NullMarked
package deliberate.internal.agent.mcp;

import org.jspecify.annotations.NullMarked;
