/** Wires the parts together. Only entry points use it. */
@NullMarked
package deliberate.internal.engine;

import org.jspecify.annotations.NullMarked;
