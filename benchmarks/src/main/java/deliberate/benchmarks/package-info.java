/** Measures the product against its targets. */
@NullMarked
package deliberate.benchmarks;

import org.jspecify.annotations.NullMarked;
