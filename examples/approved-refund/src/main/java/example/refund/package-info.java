/** A refund that outlives the conversation that asked for it. */
@NullMarked
package example.refund;

import org.jspecify.annotations.NullMarked;
