-- title: Labels are appended in place past 255, and members up to 64
-- before
SET SESSION group_concat_max_len = 9999;
CREATE TABLE t (id INT PRIMARY KEY, e ENUM('1','2'), s SET('1','2'));
INSERT INTO t VALUES (1, '2', '1,2'), (2, NULL, '');
-- after
SET @statement = (WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300) SELECT CONCAT('ALTER TABLE t MODIFY e ENUM(', GROUP_CONCAT(QUOTE(i) ORDER BY i), '), MODIFY s SET(', GROUP_CONCAT(IF(i <= 64, QUOTE(i), NULL) ORDER BY i), ')') FROM n);
PREPARE grow FROM @statement;
EXECUTE grow;
INSERT INTO t VALUES (3, '300', '1,64');
UPDATE t SET e = '256' WHERE id = 1;
