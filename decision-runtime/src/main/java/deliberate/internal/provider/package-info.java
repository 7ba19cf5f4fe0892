/** The judges: the heuristic, ensembles, and models behind their APIs. */
@NullMarked
package deliberate.internal.provider;

import org.jspecify.annotations.NullMarked;
