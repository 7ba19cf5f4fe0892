/** Metrics and spans, handed to the host's own libraries when it has them. */
@NullMarked
package deliberate.internal.telemetry;

import org.jspecify.annotations.NullMarked;
