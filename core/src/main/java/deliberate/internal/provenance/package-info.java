/** Where a process comes from: the product's version, the Git checkout and the CI job. */
@NullMarked
package deliberate.internal.provenance;

import org.jspecify.annotations.NullMarked;
