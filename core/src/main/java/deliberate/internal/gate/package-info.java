/** The one gate that every tool call passes. */
@NullMarked
package deliberate.internal.gate;

import org.jspecify.annotations.NullMarked;
