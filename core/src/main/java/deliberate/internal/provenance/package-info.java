/** Which commit and CI job a process runs from. */
@NullMarked
package deliberate.internal.provenance;

import org.jspecify.annotations.NullMarked;
