/** The list of which runs exist, and the checkpoints that fix its contents. */
@NullMarked
package deliberate.internal.ledger;

import org.jspecify.annotations.NullMarked;
