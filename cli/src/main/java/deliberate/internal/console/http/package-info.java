/** What every page shares: a request, its route, and the checks on who sent it. */
@NullMarked
package deliberate.internal.console.http;

import org.jspecify.annotations.NullMarked;
