package io.mzmysql.replication.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Set {@code -Dddl.seed} and {@code -Dddl.statements} for another or a longer run. */
class RandomDdlTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @Test
  void derivedDefinitionsEqualTheDictionarys() throws Exception {
    RandomDdl random = new RandomDdl(Long.getLong("ddl.seed", 1));
    int wanted = Integer.getInteger("ddl.statements", 300);
    int understood = 0;
    try (FollowedDatabase followed = new FollowedDatabase(db)) {
      for (int run = 0; run < wanted; ) {
        if (followed.tryToFollow(random.next())) {
          run++;
          understood += followed.understood ? 1 : 0;
        }
      }
    }
    assertThat(understood).isGreaterThan(wanted * 95 / 100);
  }
}
