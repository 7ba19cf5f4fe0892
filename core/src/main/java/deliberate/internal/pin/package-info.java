/** The definitions of MCP tools as they were first seen or accepted, and what has changed since. */
@NullMarked
package deliberate.internal.pin;

import org.jspecify.annotations.NullMarked;
