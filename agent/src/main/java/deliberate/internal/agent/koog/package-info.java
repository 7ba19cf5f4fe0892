/** Where Koog is hooked. */
@NullMarked
package deliberate.internal.agent.koog;

import org.jspecify.annotations.NullMarked;
