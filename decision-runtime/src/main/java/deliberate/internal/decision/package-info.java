/** What the decision runtime shares with the CLI: its spelling, and its place in the store. */
@NullMarked
package deliberate.internal.decision;

import org.jspecify.annotations.NullMarked;
