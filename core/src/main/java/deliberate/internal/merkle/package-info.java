/** The Merkle tree of RFC 6962, its two kinds of proof, and checkpoints as C2SP signed notes. */
@NullMarked
package deliberate.internal.merkle;

import org.jspecify.annotations.NullMarked;
