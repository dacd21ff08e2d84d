package io.mzmysql.testkit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives a test class a new database on a real MySQL, and a mirror of it whose every read holds all
 * that MySQL has committed. A parameter of type {@link javax.sql.DataSource} gets the mirror, and
 * one of type {@link MirroredDatabase} gets both sides. Classes may run in parallel.
 *
 * <pre>{@code
 * @MirrorTest(scripts = "schema.sql")
 * class OrdersTest {
 *   @Test
 *   void countsOrders(MirroredDatabase db) throws SQLException {
 *     db.run("INSERT INTO orders VALUES (1)");
 *     assertEquals(1, new Orders(db.mirror()).count());
 *   }
 * }
 * }</pre>
 */
@Inherited
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(MirrorExtension.class)
public @interface MirrorTest {
  /** SQL files on the class path, run once on MySQL, in order, before the first test. */
  String[] scripts() default {};

  /** Options of the mirror's URL, such as {@code passthrough=true}. */
  String[] options() default {};

  /**
   * A {@code jdbc:mysql:} URL with a login that may create databases. The default is the system
   * property {@code mysql.url}, and without that a throwaway server. Its database is left alone.
   */
  String url() default "";
}
