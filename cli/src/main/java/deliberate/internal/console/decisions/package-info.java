/** The console's pages on decisions: history, calibration and the lab. */
@NullMarked
package deliberate.internal.console.decisions;

import org.jspecify.annotations.NullMarked;
