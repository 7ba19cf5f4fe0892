/** Compares the runs with the ledger, and the ledger with its checkpoints. */
@NullMarked
package deliberate.internal.audit;

import org.jspecify.annotations.NullMarked;
