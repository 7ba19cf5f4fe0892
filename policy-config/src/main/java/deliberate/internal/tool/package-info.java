/** How a config names tools, and what it says of them. */
@NullMarked
package deliberate.internal.tool;

import org.jspecify.annotations.NullMarked;
