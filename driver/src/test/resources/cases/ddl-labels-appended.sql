-- title: Labels are appended in place to keys, past a byte's worth and beside index 0
-- before
SET SESSION sql_mode = '';
CREATE TABLE t (k ENUM('b','a') PRIMARY KEY, e ENUM('😀','?') DEFAULT '😀', s SET('1','2','3','4','5','6','7','8'), l ENUM('é') CHARSET latin1, KEY (s));
INSERT INTO t VALUES ('a', 'bad', '1,8', 'é'), ('b', '😀', '', NULL);
-- after
ALTER TABLE t MODIFY k ENUM('b','a','0'), MODIFY e ENUM('😀','?','new') DEFAULT 'new';
ALTER TABLE t CHANGE s s2 SET('1','2','3','4','5','6','7','8','9'), MODIFY l ENUM('é','ü') CHARSET latin1;
INSERT INTO t VALUES ('0', DEFAULT, '9,1', 'ü');
UPDATE t SET s2 = '9' WHERE k = 'b';
-- check
SELECT k, k + 0 AS n, e + 0 AS m FROM t;
