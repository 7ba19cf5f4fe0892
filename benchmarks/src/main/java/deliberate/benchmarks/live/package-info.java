/** Measures how a real model answers what Deliberate asks of it and tells it. */
@NullMarked
package deliberate.benchmarks.live;

import org.jspecify.annotations.NullMarked;
