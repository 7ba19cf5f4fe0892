/** Commands that answer held calls, work the halt switch and list the fleet. */
@NullMarked
package deliberate.internal.cli.approvals;

import org.jspecify.annotations.NullMarked;
