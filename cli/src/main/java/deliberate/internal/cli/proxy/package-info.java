/** The gate in front of another program: over stdio, or over HTTP. */
@NullMarked
package deliberate.internal.cli.proxy;

import org.jspecify.annotations.NullMarked;
