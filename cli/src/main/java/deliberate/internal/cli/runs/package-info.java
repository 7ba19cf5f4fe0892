/** The commands that read, check and export runs. */
@NullMarked
package deliberate.internal.cli.runs;

import org.jspecify.annotations.NullMarked;
