/** The policy in force, as a value behind one reference. */
@NullMarked
package deliberate.internal.activepolicy;

import org.jspecify.annotations.NullMarked;
