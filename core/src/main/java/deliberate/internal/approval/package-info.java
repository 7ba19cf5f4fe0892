/** Held calls: their states, who may answer, and the step that lets one run. */
@NullMarked
package deliberate.internal.approval;

import org.jspecify.annotations.NullMarked;
