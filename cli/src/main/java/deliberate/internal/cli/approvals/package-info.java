/** Commands that answer held calls and work the halt switch. */
@NullMarked
package deliberate.internal.cli.approvals;

import org.jspecify.annotations.NullMarked;
