/**
 * Gives queries MariaDB's answers, where the rest of the engine knows MySQL's.
 *
 * <p>Invariant: on MariaDB an operation is bound only for operands that {@code operations.txt}
 * lists, and tests compare all of those with a real MariaDB. Anything else is refused by name.
 */
@NullMarked
package io.mzmysql.sql.mariadb;

import org.jspecify.annotations.NullMarked;
