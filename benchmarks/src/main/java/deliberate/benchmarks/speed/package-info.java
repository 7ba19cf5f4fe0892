/** Measures each speed target beside what it is compared with. */
@NullMarked
package deliberate.benchmarks.speed;

import org.jspecify.annotations.NullMarked;
