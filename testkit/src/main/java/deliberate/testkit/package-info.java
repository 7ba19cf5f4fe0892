/** A JUnit 5 extension that tries tool calls under a policy, and reads their records. */
@NullMarked
package deliberate.testkit;

import org.jspecify.annotations.NullMarked;
