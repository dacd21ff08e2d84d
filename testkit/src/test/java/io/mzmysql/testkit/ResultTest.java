package io.mzmysql.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResultTest {
  @Test
  void orderCountsOnlyWhenAskedFor() {
    assertThat(result(1, 2).differenceFrom(result(2, 1), false)).isEmpty();
    assertThat(result(1, 2).differenceFrom(result(2, 1), true).orElseThrow()).contains("row 1");
  }

  @Test
  void duplicatesAreCounted() {
    assertThat(result(1, 1, 2).differenceFrom(result(1, 2, 2), false))
        .hasValue("only MySQL has 1 rows [[1]]; only the mirror has 1 rows [[2]]");
  }

  @Test
  void nullIsNotItsSpelling() {
    assertThat(result(1, null).differenceFrom(result(1, "null"), false)).isPresent();
  }

  @Test
  void labelsMustMatch() {
    assertThat(result().differenceFrom(new Result(List.of("A"), List.of()), false)).isPresent();
  }

  private static Result result(Object... values) {
    return new Result(List.of("a"), Arrays.stream(values).map(Session::row).toList());
  }
}
