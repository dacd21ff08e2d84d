/**
 * Reads a statement and runs it, or hands it to the query engine. {@link
 * io.mzmysql.jdbc.command.Commands} is the one place that tells statements apart.
 *
 * <p>Invariant: no statement reaches MySQL, and none is accepted unless it has MySQL's effect or no
 * effect on what a query returns.
 */
@NullMarked
package io.mzmysql.jdbc.command;

import org.jspecify.annotations.NullMarked;
