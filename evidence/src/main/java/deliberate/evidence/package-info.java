/** Reads, checks and summarises runs, and builds, signs and verifies export packs. */
@NullMarked
package deliberate.evidence;

import org.jspecify.annotations.NullMarked;
