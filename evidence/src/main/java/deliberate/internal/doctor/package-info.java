/** The checklist for recent runs. */
@NullMarked
package deliberate.internal.doctor;

import org.jspecify.annotations.NullMarked;
