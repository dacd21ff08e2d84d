package io.mzmysql.replication.position;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.replication.status.ProgressRange;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GtidSetTest {
  private static final String A = "3e11fa47-71ca-11e1-9e33-c80aa9429562";
  private static final String B = "f0000000-0000-0000-0000-000000000001";

  @Test
  void textInAnyCaseAndSpacingPrintsAsMySqlDoes() {
    String typed =
        " %s : 7 : Tag : 2 ,\r\n%s:4 - 5:1-3:9,".formatted(B.toUpperCase(Locale.ROOT), A);
    assertThat(GtidSet.parse(typed)).hasToString(A + ":1-5:9," + B + ":7:tag:2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"x", A + ":", A + ":0", A + ":5-4", A + ":9223372036854775807", A + ":1;"})
  void malformedTextIsRefusedWithAnExample(String text) {
    assertThatThrownBy(() -> GtidSet.parse(text)).hasMessageContaining("Write it as");
  }

  @Test
  void agreesWithASetOfNumbers() {
    Random random = new Random(1);
    GtidOrigin origin = new GtidOrigin(UUID.fromString(A), "");
    for (int round = 0; round < 300; round++) {
      List<Set<Integer>> models = List.of(new HashSet<>(), new HashSet<>());
      GtidSet[] sets = {GtidSet.EMPTY, GtidSet.EMPTY};
      for (int step = random.nextInt(30); step > 0; step--) {
        int side = random.nextInt(2);
        int number = 1 + random.nextInt(12);
        models.get(side).add(number);
        sets[side] = sets[side].plus(origin, number);
      }
      assertThat(GtidSet.parse(sets[0].toString())).isEqualTo(sets[0]);
      assertThat(sets[0].containsAll(sets[1])).isEqualTo(models.get(0).containsAll(models.get(1)));
      models.get(0).removeAll(models.get(1));
      GtidSet rest = sets[0].minus(sets[1]);
      assertThat(rest.size()).isEqualTo(models.get(0).size());
      assertThat(IntStream.range(0, 14).filter(number -> rest.contains(origin, number)))
          .containsExactlyInAnyOrderElementsOf(models.get(0));
    }
  }

  @Test
  void progressRangesTileTheWholeUuidSpace() {
    String carry = "00000000-0000-0001-0000-000000000000";
    assertThat(ProgressRange.of(GtidPosition.parse(carry + ":1-4:tag:9"), carry))
        .containsExactly(
            new ProgressRange(new UUID(0, 0), new UUID(0, -1), null),
            new ProgressRange(new UUID(1, 0), new UUID(1, 0), 5L),
            new ProgressRange(new UUID(1, 1), new UUID(-1, -1), null));
  }
}
