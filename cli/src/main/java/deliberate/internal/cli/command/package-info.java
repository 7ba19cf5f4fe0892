/** What every command shares: its options, streams and exit codes. */
@NullMarked
package deliberate.internal.cli.command;

import org.jspecify.annotations.NullMarked;
