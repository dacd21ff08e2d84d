/**
 * Programs that show the driver at work.
 *
 * <p>Invariant: they reach the mirror through plain JDBC, and write only to a server that they
 * started themselves.
 */
@NullMarked
package io.mzmysql.samples;

import org.jspecify.annotations.NullMarked;
