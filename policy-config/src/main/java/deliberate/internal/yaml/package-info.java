/** YAML files and the values in them, with errors that give the file and line. */
@NullMarked
package deliberate.internal.yaml;

import org.jspecify.annotations.NullMarked;
