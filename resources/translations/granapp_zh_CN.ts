<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name></name>
    <message>
        <source>%: the share that has the predicted class</source>
        <translation>%：属于预测类别的比例</translation>
    </message>
    <message>
        <source>&amp;About GranApp</source>
        <translation>关于 GranApp(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>关闭(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Copy picture</source>
        <translation>复制图片(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Cut at</source>
        <translation>切分点(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Data</source>
        <translation>数据(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Dates</source>
        <translation>日期(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Draw</source>
        <translation>范围(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Draw as</source>
        <translation>绘制形式(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Encoding</source>
        <translation>编码(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Equally filled bands</source>
        <translation>等频区间数(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Equally filled ranges</source>
        <translation>等频区间(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Export</source>
        <translation>导出(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Filter rows…</source>
        <translation>筛选行(&amp;F)…</translation>
    </message>
    <message>
        <source>&amp;First row</source>
        <translation>第一行(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Fit to the view</source>
        <translation>适合窗口(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Format</source>
        <translation>格式(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Greyscale</source>
        <translation>灰度(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Grow again</source>
        <translation>重新生成(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Import options…</source>
        <translation>导入选项(&amp;I)…</translation>
    </message>
    <message>
        <source>&amp;Join in one branch</source>
        <translation>并入一个分支(&amp;J)</translation>
    </message>
    <message>
        <source>&amp;Keep as it is</source>
        <translation>保持原样(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Keep the whole tree</source>
        <translation>保留整棵树(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Left to right</source>
        <translation>从左到右(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Legend</source>
        <translation>图例(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>手册(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Merge</source>
        <translation>合并(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Missing</source>
        <translation>缺失值(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;None</source>
        <translation>不留出(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Numbers</source>
        <translation>数值(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Ordered: a branch takes only neighbouring values</source>
        <translation>有序：一个分支只包含相邻的值(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Page</source>
        <translation>页面(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Paste table</source>
        <translation>粘贴表格(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Predict…</source>
        <translation>预测(&amp;P)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>重做(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Rename</source>
        <translation>重命名(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Reset layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Resolution</source>
        <translation>分辨率(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Reverse</source>
        <translation>反转(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Save predictions…</source>
        <translation>保存预测结果(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Save project</source>
        <translation>保存项目(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Save…</source>
        <translation>保存(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Separate</source>
        <translation>分开(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Sheet</source>
        <translation>工作表(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Sort</source>
        <translation>排序(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Stop growing</source>
        <translation>停止生成(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Test rows…</source>
        <translation>测试行(&amp;T)…</translation>
    </message>
    <message>
        <source>&amp;Title</source>
        <translation>标题(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Tree</source>
        <translation>树(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Unfold all</source>
        <translation>全部展开(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Width</source>
        <translation>宽度(&amp;W)</translation>
    </message>
    <message>
        <source>(missing)</source>
        <translation>（缺失）</translation>
    </message>
    <message>
        <source>(none)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>(rows are weighted)</source>
        <translation>（行已加权）</translation>
    </message>
    <message>
        <source>(unseen)</source>
        <translation>（未见过）</translation>
    </message>
    <message>
        <source>+{count} more</source>
        <translation>另有 {count} 个</translation>
    </message>
    <message>
        <source>--data needs a project that holds a table.</source>
        <translation>--data 需要一个包含表格的项目。</translation>
    </message>
    <message>
        <source>--keep-tree needs --data.</source>
        <translation>--keep-tree 需要 --data。</translation>
    </message>
    <message>
        <source>--metric cost needs --cost or --prior.</source>
        <translation>--metric cost 需要 --cost 或 --prior。</translation>
    </message>
    <message>
        <source>--moves needs a FILE of new rows.</source>
        <translation>--moves 需要一个包含新行的 FILE。</translation>
    </message>
    <message>
        <source>--sql needs a file to write, such as -o tree.sql.</source>
        <translation>--sql 需要一个输出文件，例如 -o tree.sql。</translation>
    </message>
    <message>
        <source>-1, 0 or 1</source>
        <translation>-1、0 或 1</translation>
    </message>
    <message>
        <source>1 class</source>
        <translation>1 个类别</translation>
    </message>
    <message>
        <source>1 leaf</source>
        <translation>1 个叶节点</translation>
    </message>
    <message>
        <source>1 row</source>
        <translation>1 行</translation>
    </message>
    <message>
        <source>1 value</source>
        <translation>1 个取值</translation>
    </message>
    <message>
        <source>9 of 10: rows that have the predicted class</source>
        <translation>9/10 行：属于预测类别的行数</translation>
    </message>
    <message>
        <source>95% high</source>
        <translation>95% 上限</translation>
    </message>
    <message>
        <source>95% interval</source>
        <translation>95% 区间</translation>
    </message>
    <message>
        <source>95% interval of R²</source>
        <translation>R² 的 95% 区间</translation>
    </message>
    <message>
        <source>95% interval of the accuracy</source>
        <translation>准确率的 95% 区间</translation>
    </message>
    <message>
        <source>95% interval: {low} to {high}.</source>
        <translation>95% 区间：{low} 至 {high}。</translation>
    </message>
    <message>
        <source>95% low</source>
        <translation>95% 下限</translation>
    </message>
    <message>
        <source>96 dpi is the size on screen. Journals ask for 300 or more.</source>
        <translation>96 dpi 即屏幕上的大小。期刊要求 300 或更高。</translation>
    </message>
    <message>
        <source>A bar joins strategies that cannot be told apart by Wilcoxon&apos;s signed-rank tests with Holm&apos;s adjustment, at p &lt; 0.05.</source>
        <translation>粗线连接的策略，在经 Holm 校正的 Wilcoxon 符号秩检验（p &lt; 0.05）下无法区分。</translation>
    </message>
    <message>
        <source>A cell far from the others takes a sheet past the limit of {limit:,} cells.</source>
        <translation>一个位置很远的单元格使工作表超过了 {limit:,} 个单元格的上限。</translation>
    </message>
    <message>
        <source>A class is rare, so the measure is balanced accuracy, in which all count alike.</source>
        <translation>有一个类别很稀少，因此指标采用平衡准确率，各类别同等重要。</translation>
    </message>
    <message>
        <source>A closing bracket is missing.</source>
        <translation>缺少右括号。</translation>
    </message>
    <message>
        <source>A column needs a name.</source>
        <translation>列需要一个名称。</translation>
    </message>
    <message>
        <source>A comparison is missing between these two.</source>
        <translation>这两者之间缺少比较符号。</translation>
    </message>
    <message>
        <source>A condition is needed, such as age &gt;= 18.</source>
        <translation>这里需要一个条件，例如 age &gt;= 18。</translation>
    </message>
    <message>
        <source>A condition on {name} fills more than half a page.</source>
        <translation>关于 {name} 的一个条件超过了半页。</translation>
    </message>
    <message>
        <source>A copy of the selected tree</source>
        <translation>所选树的副本</translation>
    </message>
    <message>
        <source>A cost must be a number from 0 to {most:,.0f}, not {cost}.</source>
        <translation>代价必须是 0 到 {most:,.0f} 之间的数，而不是 {cost}。</translation>
    </message>
    <message>
        <source>A cut-off must be from 0 to 1, not {level}.</source>
        <translation>判定阈值必须在 0 到 1 之间，而不是 {level}。</translation>
    </message>
    <message>
        <source>A cut-off needs a class and a probability.</source>
        <translation>判定阈值需要一个类别和一个概率。</translation>
    </message>
    <message>
        <source>A cut-off needs two classes, and {target} has {count:,}. Use costs instead.</source>
        <translation>判定阈值只适用于两个类别，而 {target} 有 {count:,} 个。请改用代价。</translation>
    </message>
    <message>
        <source>A date such as 2024-01-31</source>
        <translation>日期，如 2024-01-31</translation>
    </message>
    <message>
        <source>A false alarm</source>
        <translation>一次误报</translation>
    </message>
    <message>
        <source>A formula was picked on these rows, so this may be a little optimistic.</source>
        <translation>有公式是在这些行上选出的，因此结果可能略偏乐观。</translation>
    </message>
    <message>
        <source>A formula was suggested before the test rows were set aside, so the test figures are too optimistic.</source>
        <translation>有公式是在留出测试行之前推荐的，因此测试指标过于乐观。</translation>
    </message>
    <message>
        <source>A formula was suggested before these rows were set aside.</source>
        <translation>有公式是在留出这些行之前推荐的。</translation>
    </message>
    <message>
        <source>A later step depends on this one: {step}. Change or remove that one first.</source>
        <translation>后面的步骤依赖于这一步：{step}。请先修改或移除那一步。</translation>
    </message>
    <message>
        <source>A leaf predicts {name} if its probability is at least {level}.</source>
        <translation>当 {name} 的概率不低于 {level} 时，叶子预测该类别。</translation>
    </message>
    <message>
        <source>A leaf that predicts {name}</source>
        <translation>叶节点，预测为 {name}</translation>
    </message>
    <message>
        <source>A leak is a column that is known only once the target is. It makes the scores too good, and new rows will not have it.</source>
        <translation>泄漏是指知道目标之后才能得知的列。它会使评分虚高，而新数据中不会有这一列。</translation>
    </message>
    <message>
        <source>A line is longer than the limit of {limit:,} characters.</source>
        <translation>有一行超过了 {limit:,} 个字符的上限。</translation>
    </message>
    <message>
        <source>A lower cut-off finds more rows of the class, with more false alarms. The splits stay the same.</source>
        <translation>判定阈值越低，找到的该类行越多，误报也越多。分裂保持不变。</translation>
    </message>
    <message>
        <source>A map needs a table with a target and two other columns.</source>
        <translation>决策图需要一张含目标列和另外两列的表。</translation>
    </message>
    <message>
        <source>A map of lookahead&apos;s η and Base</source>
        <translation>预分裂策略的 η 与 Base 热图</translation>
    </message>
    <message>
        <source>A map of the unfolded tree. Click or drag to move the view.</source>
        <translation>已展开的树的缩略图。单击或拖动可移动视图。</translation>
    </message>
    <message>
        <source>A name with spaces needs double quotes, and a text single ones.</source>
        <translation>含空格的列名要加双引号，文本要加单引号。</translation>
    </message>
    <message>
        <source>A node is a bitset too, so the same ANDs grow the rest. Click a node below the root to see its bits. The list of columns gives each one&apos;s entropy H and granularity GD.</source>
        <translation>节点也是位集，所以同样的 AND 就能长出整棵树。点击根以下的节点查看它的位。列的列表给出各列的熵 H 和粒度 GD。</translation>
    </message>
    <message>
        <source>A number</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>A pair of rows is concordant if the one in the later branch has the higher target. Under the root are the pairs in different branches, and with different targets.</source>
        <translation>若一对行中位于靠后分支的那一行目标值更大，则称为一致对。根号下分别是分支不同的对数和目标值不同的对数。</translation>
    </message>
    <message>
        <source>A pair of rows is concordant if the one in the later branch has the later class. Under the root are the pairs in different branches, and in different classes.</source>
        <translation>两行之中，若分支靠后的那一行类别也靠后，它们就是同序对。根号下是分支不同的行对数和类别不同的行对数。</translation>
    </message>
    <message>
        <source>A part of the tree: {shown:,} of its {count:,} nodes.</source>
        <translation>树的一部分：{count:,} 个节点中的 {shown:,} 个。</translation>
    </message>
    <message>
        <source>A prior is a percentage between 0 and 100.</source>
        <translation>先验是 0 到 100 之间的百分数。</translation>
    </message>
    <message>
        <source>A prior must lie between 0 and 1, not {share}.</source>
        <translation>先验必须介于 0 和 1 之间，而不是 {share}。</translation>
    </message>
    <message>
        <source>A quote opens in line {line} and is never closed. Is the file cut short?</source>
        <translation>第 {line} 行的引号始终没有闭合。文件是否不完整？</translation>
    </message>
    <message>
        <source>A quoted cell in line {line} takes in lines that look like rows.</source>
        <translation>第 {line} 行的一个带引号的单元格包含了看起来像数据行的内容。</translation>
    </message>
    <message>
        <source>A row that matches no rule gets the prediction of the last node that it reaches.</source>
        <translation>不符合任何规则的行，采用它到达的最后一个节点的预测。</translation>
    </message>
    <message>
        <source>A sample of {shown:,} of the {count:,} rows.</source>
        <translation>从 {count:,} 行中抽样 {shown:,} 行。</translation>
    </message>
    <message>
        <source>A saved tree has no rows, and so no bits. Open a table to see them.</source>
        <translation>已保存的树不含数据行，也就没有二进制位。打开表格即可查看。</translation>
    </message>
    <message>
        <source>A saved tree has no rows, so its rival columns are not known.</source>
        <translation>已保存的树不含数据行，所以无从得知与之竞争的列。</translation>
    </message>
    <message>
        <source>A saved tree holds no rows. Open a table to see some.</source>
        <translation>已保存的树不含数据行。打开表格即可查看。</translation>
    </message>
    <message>
        <source>A sheet holds {rows:,} rows and {columns:,} columns. Save as CSV instead.</source>
        <translation>一个工作表最多容纳 {rows:,} 行、{columns:,} 列。请改存为 CSV。</translation>
    </message>
    <message>
        <source>A split must lower the node&apos;s impurity by at least this much.</source>
        <translation>一次分裂至少要使节点的不纯度降低这么多。</translation>
    </message>
    <message>
        <source>A split must lower the node&apos;s variance by at least this much. The unit is that of the target, squared.</source>
        <translation>分裂必须使节点的方差至少下降这么多。单位是目标单位的平方。</translation>
    </message>
    <message>
        <source>A split needs two branches.</source>
        <translation>一次分裂需要两个分支。</translation>
    </message>
    <message>
        <source>A step does not fit the new file, and is left out. {cause}</source>
        <translation>有一个步骤不适用于新文件，已略去。{cause}</translation>
    </message>
    <message>
        <source>A suggested formula was picked on these rows, so scores may be a little optimistic. For a fair score, set test rows aside before you ask for suggestions.</source>
        <translation>推荐的公式是在这些行上选出的，因此得分可能略偏乐观。要得到公正的得分，请先留出测试行，再获取推荐。</translation>
    </message>
    <message>
        <source>A table can have at most {n:,} steps.</source>
        <translation>一张表最多可有 {n:,} 个步骤。</translation>
    </message>
    <message>
        <source>A test file belongs to one table, so a study cannot use it.</source>
        <translation>测试文件只属于一张表，因此多表研究不能使用它。</translation>
    </message>
    <message>
        <source>A text needs single quotes, as in &apos;EU&apos;.</source>
        <translation>文本要加单引号，例如 &apos;EU&apos;。</translation>
    </message>
    <message>
        <source>A time such as 13:05</source>
        <translation>时间，如 13:05</translation>
    </message>
    <message>
        <source>A tree file can be at most 1 GB.</source>
        <translation>树文件最大为 1 GB。</translation>
    </message>
    <message>
        <source>A weight of {weight}</source>
        <translation>权重 {weight}</translation>
    </message>
    <message>
        <source>A whole number from -15 to 15 is needed here.</source>
        <translation>这里需要 -15 到 15 之间的整数。</translation>
    </message>
    <message>
        <source>A width</source>
        <translation>指定宽度</translation>
    </message>
    <message>
        <source>A workbench for decision trees. Without a command, it opens the window.</source>
        <translation>决策树工作台。不带命令时打开窗口。</translation>
    </message>
    <message>
        <source>AND</source>
        <translation>且</translation>
    </message>
    <message>
        <source>AUC</source>
        <translation>AUC</translation>
    </message>
    <message>
        <source>AUC {value:.3f}</source>
        <translation>AUC {value:.3f}</translation>
    </message>
    <message>
        <source>About GranApp</source>
        <translation>关于 GranApp</translation>
    </message>
    <message>
        <source>Above, the gain of each threshold. Below, the target along the values. Drag the line, or press Left and Right, to split there.</source>
        <translation>上方是各阈值的增益，下方是目标随取值的分布。拖动竖线或按左右方向键，即可在该处分裂。</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>Accuracy {value:.1%}</source>
        <translation>准确率 {value:.1%}</translation>
    </message>
    <message>
        <source>Across</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>Actual</source>
        <translation>实际值</translation>
    </message>
    <message>
        <source>Actual classes down, predicted ones across</source>
        <translation>行为实际类别，列为预测类别</translation>
    </message>
    <message>
        <source>Actual ↓ · predicted →</source>
        <translation>实际 ↓ · 预测 →</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Add a copy</source>
        <translation>添加副本</translation>
    </message>
    <message>
        <source>Add a f&amp;ormula column…</source>
        <translation>添加公式列(&amp;O)…</translation>
    </message>
    <message>
        <source>Add a folder…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>Add a formula column</source>
        <translation>添加公式列</translation>
    </message>
    <message>
        <source>Add a strategy to the comparison.</source>
        <translation>向比较中添加一个策略。</translation>
    </message>
    <message>
        <source>Add columns</source>
        <translation>添加列</translation>
    </message>
    <message>
        <source>Add files…</source>
        <translation>添加文件…</translation>
    </message>
    <message>
        <source>Add tables, or drop them here. Each strategy is tested on every table.</source>
        <translation>添加表格，或把它们拖到这里。每种策略都会在每张表上测试。</translation>
    </message>
    <message>
        <source>Add the samples</source>
        <translation>添加示例</translation>
    </message>
    <message>
        <source>Adjusted p</source>
        <translation>校正后的 p</translation>
    </message>
    <message>
        <source>Against the best</source>
        <translation>与最佳相比</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>All go to one node: {rule}</source>
        <translation>全部进入一个节点：{rule}</translation>
    </message>
    <message>
        <source>All its rows have the same class.</source>
        <translation>其中所有行都属于同一类别。</translation>
    </message>
    <message>
        <source>All its rows have the same value of the target.</source>
        <translation>它的所有行的目标值都相同。</translation>
    </message>
    <message>
        <source>All nodes</source>
        <translation>全部节点</translation>
    </message>
    <message>
        <source>All rows</source>
        <translation>全部行</translation>
    </message>
    <message>
        <source>All rows: {n:,}.</source>
        <translation>全部 {n:,} 行。</translation>
    </message>
    <message>
        <source>All the rows are kept together as one group, so none are left to test.</source>
        <translation>所有行都属于同一组，没有可用于测试的行。</translation>
    </message>
    <message>
        <source>All three build on J. Ross Quinlan&apos;s ID3.</source>
        <translation>三者都以 J. Ross Quinlan 的 ID3 为基础。</translation>
    </message>
    <message>
        <source>AllElectronics</source>
        <translation>AllElectronics</translation>
    </message>
    <message>
        <source>Always the mean</source>
        <translation>总是预测均值</translation>
    </message>
    <message>
        <source>Always the most common class</source>
        <translation>总是预测多数类</translation>
    </message>
    <message>
        <source>Always “{name}” costs {amounts}</source>
        <translation>总是预测“{name}”的代价为 {amounts}</translation>
    </message>
    <message>
        <source>An expression can be nested at most {limit} levels deep.</source>
        <translation>表达式最多可嵌套 {limit} 层。</translation>
    </message>
    <message>
        <source>An expression can have at most {limit:,} characters.</source>
        <translation>表达式最多可有 {limit:,} 个字符。</translation>
    </message>
    <message>
        <source>Any difference between the strategies could be noise.</source>
        <translation>各策略之间的差异都可能只是噪声。</translation>
    </message>
    <message>
        <source>Any lead of {best} over {others} in {metric} could be noise.</source>
        <translation>{best} 在{metric}上对 {others} 的领先可能只是噪声。</translation>
    </message>
    <message>
        <source>Any split would leave a branch smaller than Min leaf, {rows}.</source>
        <translation>任何分裂都会使某个分支小于叶最少行数（{rows}）。</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Apply a saved tree to the rows of a file.</source>
        <translation>用已保存的树预测文件中的各行。</translation>
    </message>
    <message>
        <source>Apply this tree, or a saved one, to the open table or another file</source>
        <translation>将此树或已保存的树用于当前表或另一个文件</translation>
    </message>
    <message>
        <source>Arabic</source>
        <translation>阿拉伯文</translation>
    </message>
    <message>
        <source>As LaTeX</source>
        <translation>LaTeX</translation>
    </message>
    <message>
        <source>As a &amp;number, with a regression tree</source>
        <translation>作为数值，用回归树(&amp;N)</translation>
    </message>
    <message>
        <source>As folded on screen</source>
        <translation>按屏幕上的折叠状态</translation>
    </message>
    <message>
        <source>As text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>As they are</source>
        <translation>保持原样</translation>
    </message>
    <message>
        <source>At &amp;random</source>
        <translation>随机(&amp;R)</translation>
    </message>
    <message>
        <source>At least two trees stay on show.</source>
        <translation>至少要显示两棵树。</translation>
    </message>
    <message>
        <source>At most {count:,} cells can be copied. Save them to a file instead.</source>
        <translation>最多可复制 {count:,} 个单元格。请改为保存到文件。</translation>
    </message>
    <message>
        <source>At the cut: {leaves}, α = {alpha:.3g}, {errors} cross-validated errors.</source>
        <translation>剪枝线处：{leaves}，α = {alpha:.3g}，交叉验证错误率 {errors}。</translation>
    </message>
    <message>
        <source>At the cut: {leaves}, α = {alpha:.3g}, {errors} of the squared error is left.</source>
        <translation>剪枝线处：{leaves}，α = {alpha:.3g}，剩余平方误差 {errors}。</translation>
    </message>
    <message>
        <source>At the node: {rule}</source>
        <translation>所在节点：{rule}</translation>
    </message>
    <message>
        <source>Attributes that are defined by a formula are left out: {names}.</source>
        <translation>已略去用公式定义的属性：{names}。</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Auto chose {recipe}.</source>
        <translation>“自动”选择了{recipe}。</translation>
    </message>
    <message>
        <source>Auto imitates a random forest, so the bars also count {count:,} synthetic rows that the forest labelled. The tree&apos;s nodes count only your rows.</source>
        <translation>“自动”在模仿一片森林，所以条形还计入了由森林标注的 {count:,} 个合成行。卡片只统计您的行。</translation>
    </message>
    <message>
        <source>Auto, Genetic and Optimal show their search here.</source>
        <translation>自动、遗传和最优策略在这里显示搜索过程。</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Automatic: {found}</source>
        <translation>自动：{found}</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Back to Auto&apos;s size</source>
        <translation>回到“自动”选的大小</translation>
    </message>
    <message>
        <source>Balanced</source>
        <translation>平衡</translation>
    </message>
    <message>
        <source>Balanced accuracy</source>
        <translation>平衡准确率</translation>
    </message>
    <message>
        <source>Balanced accuracy: the mean of the classes&apos; own accuracies.</source>
        <translation>平衡准确率：各类别自身准确率的平均值。</translation>
    </message>
    <message>
        <source>Balanced weights make each class count as much as any other, however rare.</source>
        <translation>平衡权重使每个类别同等重要，无论它多么罕见。</translation>
    </message>
    <message>
        <source>Baltic</source>
        <translation>波罗的海</translation>
    </message>
    <message>
        <source>Band</source>
        <translation>区间</translation>
    </message>
    <message>
        <source>Bands need 1 to {n} cuts, each a number.</source>
        <translation>分段需要 1 到 {n} 个分界点，且都必须是数。</translation>
    </message>
    <message>
        <source>Bands of {name}</source>
        <translation>{name} 的区间</translation>
    </message>
    <message>
        <source>Bars are 95% intervals, and the dashed line is the baseline.</source>
        <translation>竖线是 95% 区间，虚线是基线。</translation>
    </message>
    <message>
        <source>Base</source>
        <translation>Base</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>Baseline, always {answer}: {scores}</source>
        <translation>基线（总是预测 {answer}）：{scores}</translation>
    </message>
    <message>
        <source>Becomes</source>
        <translation>改为</translation>
    </message>
    <message>
        <source>Before: {before:,} rows, with the rates of its test rows. Now: {after:,} rows.</source>
        <translation>之前：{before:,} 行，比率取自其中的测试行。现在：{after:,} 行。</translation>
    </message>
    <message>
        <source>Before: {before:,} training rows, whose contrasts the tree overstates; the tests allow for that. Now: {after:,} rows.</source>
        <translation>之前：{before:,} 个训练行，树会夸大其中的差异，检验已考虑这一点。现在：{after:,} 行。</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Best tree of each size</source>
        <translation>各规模的最佳树</translation>
    </message>
    <message>
        <source>Better ({p})</source>
        <translation>更好（{p}）</translation>
    </message>
    <message>
        <source>Binary</source>
        <translation>二叉</translation>
    </message>
    <message>
        <source>Bits</source>
        <translation>二进制</translation>
    </message>
    <message>
        <source>Bitset inspector</source>
        <translation>位集查看器</translation>
    </message>
    <message>
        <source>Branch</source>
        <translation>分支</translation>
    </message>
    <message>
        <source>Branch: {condition}</source>
        <translation>分支：{condition}</translation>
    </message>
    <message>
        <source>Branches {first:,}–{last:,} of {count:,}</source>
        <translation>分支 {first:,}–{last:,}，共 {count:,} 个</translation>
    </message>
    <message>
        <source>Branches: {list}</source>
        <translation>分支：{list}</translation>
    </message>
    <message>
        <source>Breeding trees</source>
        <translation>正在进化</translation>
    </message>
    <message>
        <source>Breeds trees from the greedy ones, and offers the best of each size.</source>
        <translation>从贪心树出发进化，给出每种规模下最好的树。</translation>
    </message>
    <message>
        <source>Brier</source>
        <translation>Brier</translation>
    </message>
    <message>
        <source>Brier score</source>
        <translation>Brier 分数</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>预算</translation>
    </message>
    <message>
        <source>Built with</source>
        <translation>使用的软件</translation>
    </message>
    <message>
        <source>By a &amp;column or a date</source>
        <translation>按列或日期(&amp;C)</translation>
    </message>
    <message>
        <source>By plain gain, {name} would win.</source>
        <translation>若按普通增益，{name} 会胜出。</translation>
    </message>
    <message>
        <source>By weight, its leaves get {share:.1%} of their {rows:,} training rows right.</source>
        <translation>按权重计，它的叶节点在 {rows:,} 个训练行中答对了 {share:.1%}。</translation>
    </message>
    <message>
        <source>By {method}: each row is tested by a tree that never saw it.</source>
        <translation>采用{method}：每一行都由从未见过它的树来测试。</translation>
    </message>
    <message>
        <source>C&amp;harts</source>
        <translation>图表(&amp;H)</translation>
    </message>
    <message>
        <source>C4.5</source>
        <translation>C4.5</translation>
    </message>
    <message>
        <source>C4.5&apos;s confidence factor. A lower one prunes more.</source>
        <translation>C4.5 的置信因子。越小，剪得越多。</translation>
    </message>
    <message>
        <source>C4.5&apos;s gain ratio is defined only for classes.</source>
        <translation>C4.5 的增益率只对类别有定义。</translation>
    </message>
    <message>
        <source>CART</source>
        <translation>CART</translation>
    </message>
    <message>
        <source>CASE needs an END.</source>
        <translation>CASE 需要以 END 结束。</translation>
    </message>
    <message>
        <source>CAST is written like CAST(x AS REAL), or INTEGER, TEXT or DATE.</source>
        <translation>CAST 的写法是 CAST(x AS REAL)，也可用 INTEGER、TEXT 或 DATE。</translation>
    </message>
    <message>
        <source>CSV table</source>
        <translation>CSV 表格</translation>
    </message>
    <message>
        <source>CSV, Excel, ARFF, Parquet and more, or a saved tree or project</source>
        <translation>CSV、Excel、ARFF、Parquet 等，或已保存的树、项目</translation>
    </message>
    <message>
        <source>Calculation</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Call fit first.</source>
        <translation>请先调用 fit。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Cannot be regrown: needs a test file</source>
        <translation>无法重新生成：需要测试文件</translation>
    </message>
    <message>
        <source>Cannot open the window, because Qt did not load: {cause}</source>
        <translation>无法打开窗口，因为 Qt 未能加载：{cause}</translation>
    </message>
    <message>
        <source>Cannot open {name}. {cause}</source>
        <translation>无法打开 {name}。{cause}</translation>
    </message>
    <message>
        <source>Cannot read the formula {text}. Write it like ratio = debt / income.</source>
        <translation>无法读取公式 {text}。请写成 ratio = debt / income 的形式。</translation>
    </message>
    <message>
        <source>Cannot read {name}. {cause}</source>
        <translation>无法读取 {name}。{cause}</translation>
    </message>
    <message>
        <source>Cannot tell what to write to {name}. Use one of the endings {endings}.</source>
        <translation>无法判断 {name} 应写成什么格式。请使用以下扩展名之一：{endings}。</translation>
    </message>
    <message>
        <source>Cannot unpack it ({cause}).</source>
        <translation>无法解压（{cause}）。</translation>
    </message>
    <message>
        <source>Cannot write {path}, because Qt did not load: {cause}</source>
        <translation>无法写入 {path}，因为 Qt 未能加载：{cause}</translation>
    </message>
    <message>
        <source>Cannot write {path}: it is the table itself.</source>
        <translation>无法写入 {path}：它就是表格本身。</translation>
    </message>
    <message>
        <source>Cannot write {path}: the name must end in {endings}.</source>
        <translation>无法写入 {path}：文件名必须以 {endings} 结尾。</translation>
    </message>
    <message>
        <source>Cannot write {path}: there is no folder {folder}.</source>
        <translation>无法写入 {path}：文件夹 {folder} 不存在。</translation>
    </message>
    <message>
        <source>Cannot write {path}: {cause}.</source>
        <translation>无法写入 {path}：{cause}。</translation>
    </message>
    <message>
        <source>Caption</source>
        <translation>图注</translation>
    </message>
    <message>
        <source>Captured</source>
        <translation>累计捕获</translation>
    </message>
    <message>
        <source>Captured: {subject}</source>
        <translation>累计捕获：{subject}</translation>
    </message>
    <message>
        <source>Cards</source>
        <translation>卡片</translation>
    </message>
    <message>
        <source>Cells longer than a sheet allows were cut short: {n:,}.</source>
        <translation>超出工作表长度限制的单元格已被截断：{n:,}。</translation>
    </message>
    <message>
        <source>Cells that a spreadsheet would run as formulas now start with &apos;. In xlsx they do not.</source>
        <translation>会被电子表格当作公式执行的单元格，已在开头加上 &apos;。xlsx 中则不加。</translation>
    </message>
    <message>
        <source>Central European</source>
        <translation>中欧</translation>
    </message>
    <message>
        <source>Chance</source>
        <translation>偶然增益</translation>
    </message>
    <message>
        <source>Chance is about what a column of noise with as many ways to split would gain here.</source>
        <translation>偶然增益大约是一个分裂方式同样多的噪声列在此能得到的增益。</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>更改</translation>
    </message>
    <message>
        <source>Change the bands…</source>
        <translation>修改区间…</translation>
    </message>
    <message>
        <source>Change the formula…</source>
        <translation>修改公式…</translation>
    </message>
    <message>
        <source>Change the selected step</source>
        <translation>修改所选步骤</translation>
    </message>
    <message>
        <source>Change this in that column&apos;s menu.</source>
        <translation>可在该列的菜单中更改。</translation>
    </message>
    <message>
        <source>Change this node by hand.</source>
        <translation>手动修改此节点。</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>修改…</translation>
    </message>
    <message>
        <source>Cheapest class</source>
        <translation>代价最低的类别</translation>
    </message>
    <message>
        <source>Choose &amp;file…</source>
        <translation>选择文件(&amp;F)…</translation>
    </message>
    <message>
        <source>Choose a file. Its columns are matched by name, in any order.</source>
        <translation>请选择文件。各列按名称匹配，顺序不限。</translation>
    </message>
    <message>
        <source>Choose a test file</source>
        <translation>选择测试文件</translation>
    </message>
    <message>
        <source>Choose for me</source>
        <translation>替我选择</translation>
    </message>
    <message>
        <source>Choose from 2 to {limit:,} ranges.</source>
        <translation>区间数请在 2 到 {limit:,} 之间选择。</translation>
    </message>
    <message>
        <source>Choose which values share a branch.</source>
        <translation>选择哪些取值共用一个分支。</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Chose η {eta:g} and Base {base:g}: the fewest leaves within one standard error of the best score.</source>
        <translation>已选择 η {eta:g}、Base {base:g}：与最佳得分相差不超过一个标准误，且叶节点最少。</translation>
    </message>
    <message>
        <source>Class of interest</source>
        <translation>关注类别</translation>
    </message>
    <message>
        <source>Class of interest: {interest}.</source>
        <translation>关注类别：{interest}。</translation>
    </message>
    <message>
        <source>Class weights decide the labels, so a leaf may predict its rarer class.</source>
        <translation>标签由类别权重决定，因此叶节点可能预测其中较少的类别。</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Classes {first:,}–{last:,} of {count:,}</source>
        <translation>类别 {first:,}–{last:,}，共 {count:,} 个</translation>
    </message>
    <message>
        <source>Classes…</source>
        <translation>类别…</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>Clear the selection, and show each tree&apos;s overview</source>
        <translation>清除选择，并显示每棵树的概览</translation>
    </message>
    <message>
        <source>Clear this list</source>
        <translation>清空列表</translation>
    </message>
    <message>
        <source>Click a branch to fold or unfold it. The figures are the training rows&apos;.</source>
        <translation>单击分支可折叠或展开。数据来自训练行。</translation>
    </message>
    <message>
        <source>Click a cell to use it. Stronger colour is better. η = 0 is plain ID3.</source>
        <translation>单击某一格即可采用。颜色越浓越好。η = 0 即普通 ID3。</translation>
    </message>
    <message>
        <source>Click a cell, or move with the arrow keys.</source>
        <translation>单击某一格，或用方向键移动。</translation>
    </message>
    <message>
        <source>Click a region to select its node.</source>
        <translation>单击一个区域即可选中它的节点。</translation>
    </message>
    <message>
        <source>Click a region, or move with the arrow keys.</source>
        <translation>单击一个区域，或用方向键移动。</translation>
    </message>
    <message>
        <source>Click to change the filter.</source>
        <translation>单击以修改筛选。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Cohen&apos;s kappa: 0 is no better than chance, 1 is faultless.</source>
        <translation>Cohen&apos;s kappa：0 表示不比随机猜测好，1 表示毫无差错。</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Column importance</source>
        <translation>列的重要性</translation>
    </message>
    <message>
        <source>Column {name} has more than the limit of {limit:,} distinct values.</source>
        <translation>列 {name} 的不同取值超过了 {limit:,} 个的上限。</translation>
    </message>
    <message>
        <source>Column {name} holds no {kind}.</source>
        <translation>列 {name} 中没有{kind}。</translation>
    </message>
    <message>
        <source>Column {name} must hold {kind}.</source>
        <translation>列 {name} 必须是{kind}。</translation>
    </message>
    <message>
        <source>Column “{name}” cannot be read: {cause}</source>
        <translation>无法读取列“{name}”：{cause}</translation>
    </message>
    <message>
        <source>Column “{name}” has {values:,} values: too many for {classes:,} classes.</source>
        <translation>列“{name}”有 {values:,} 个取值，对 {classes:,} 个类别来说太多了。</translation>
    </message>
    <message>
        <source>Column “{name}” holds “{value}” both as text and as another type.</source>
        <translation>列“{name}”中的“{value}”既以文本出现，又以其他类型出现。</translation>
    </message>
    <message>
        <source>Column:</source>
        <translation>列：</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Columns whose rescaled E is below η are candidates, and each is tried one level deeper. Why shows their values, and the table of E that a value is made of.</source>
        <translation>归一化后的 E 低于 η 的列是候选列，每个候选列都再预分裂一层。右侧显示它们的值，以及构成该值的 E 表。</translation>
    </message>
    <message>
        <source>Comments and footnotes are left out: {n:,}, starting with {text} in line {line}.</source>
        <translation>已略去 {n:,} 行注释和脚注，开头是第 {line} 行的 {text}。</translation>
    </message>
    <message>
        <source>Compact outline</source>
        <translation>紧凑大纲</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Compare on many tables…</source>
        <translation>在多张表上比较…</translation>
    </message>
    <message>
        <source>Comparing</source>
        <translation>正在比较</translation>
    </message>
    <message>
        <source>Comparing needs a table with a target.</source>
        <translation>比较需要一个有目标的表格。</translation>
    </message>
    <message>
        <source>Comparing the segments</source>
        <translation>正在比较各细分群</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>比较方式</translation>
    </message>
    <message>
        <source>Compile it with XeLaTeX.</source>
        <translation>请用 XeLaTeX 编译。</translation>
    </message>
    <message>
        <source>Compile it with XeLaTeX. If a letter is missing, change \setmainfont.</source>
        <translation>请用 XeLaTeX 编译。若缺少某个字符，请修改 \setmainfont。</translation>
    </message>
    <message>
        <source>Concordant pairs</source>
        <translation>同序对</translation>
    </message>
    <message>
        <source>Condition</source>
        <translation>条件</translation>
    </message>
    <message>
        <source>Confidence</source>
        <translation>置信度</translation>
    </message>
    <message>
        <source>Confirm</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>Confusion matrix</source>
        <translation>混淆矩阵</translation>
    </message>
    <message>
        <source>Confusion matrix, or predicted against actual, and the rows</source>
        <translation>混淆矩阵或预测值与实际值对比，以及相应的行</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Continued.</source>
        <translation>续表。</translation>
    </message>
    <message>
        <source>Cop&amp;y</source>
        <translation>复制(&amp;Y)</translation>
    </message>
    <message>
        <source>Copied the numbers.</source>
        <translation>已复制数值。</translation>
    </message>
    <message>
        <source>Copied the picture.</source>
        <translation>已复制图片。</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Copy &amp;numbers</source>
        <translation>复制数值(&amp;N)</translation>
    </message>
    <message>
        <source>Copy details</source>
        <translation>复制详情</translation>
    </message>
    <message>
        <source>Copy or save this chart</source>
        <translation>复制或保存此图表</translation>
    </message>
    <message>
        <source>Copy rule</source>
        <translation>复制规则</translation>
    </message>
    <message>
        <source>Copy the segments</source>
        <translation>复制细分群</translation>
    </message>
    <message>
        <source>Copy the worked calculation.</source>
        <translation>复制计算过程。</translation>
    </message>
    <message>
        <source>Copy their rows</source>
        <translation>复制其中的行</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>正在复制</translation>
    </message>
    <message>
        <source>Copying the picture</source>
        <translation>正在复制图片</translation>
    </message>
    <message>
        <source>Correct how the file is read</source>
        <translation>更正文件的读取方式</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>代价</translation>
    </message>
    <message>
        <source>Cost of a mistake</source>
        <translation>错误的代价</translation>
    </message>
    <message>
        <source>Cost per row</source>
        <translation>每行代价</translation>
    </message>
    <message>
        <source>Cost per row {value:#.4g}</source>
        <translation>每行代价 {value:#.4g}</translation>
    </message>
    <message>
        <source>Cost per row, always the cheapest class</source>
        <translation>每行代价（总是预测代价最低的类别）</translation>
    </message>
    <message>
        <source>Cost {amounts}</source>
        <translation>代价 {amounts}</translation>
    </message>
    <message>
        <source>Cost-complexity</source>
        <translation>代价复杂度</translation>
    </message>
    <message>
        <source>Costs</source>
        <translation>代价</translation>
    </message>
    <message>
        <source>Costs and priors</source>
        <translation>代价与先验</translation>
    </message>
    <message>
        <source>Costs and the cut-off need a tree that predicts classes.</source>
        <translation>代价和判定阈值只适用于预测类别的树。</translation>
    </message>
    <message>
        <source>Costs, priors and the cut-off are cleared, because the classes changed.</source>
        <translation>类别已改变，因此已清除代价、先验和判定阈值。</translation>
    </message>
    <message>
        <source>Costs: {costs}. Any other mistake costs 1.</source>
        <translation>代价：{costs}。其他错误的代价为 1。</translation>
    </message>
    <message>
        <source>Could be noise ({p})</source>
        <translation>可能是噪声（{p}）</translation>
    </message>
    <message>
        <source>Counts are means over the repeats.</source>
        <translation>计数为各次重复的平均值。</translation>
    </message>
    <message>
        <source>Counts or rates</source>
        <translation>行数或比率</translation>
    </message>
    <message>
        <source>Coverage</source>
        <translation>覆盖率</translation>
    </message>
    <message>
        <source>Critical-difference diagram</source>
        <translation>临界差异图</translation>
    </message>
    <message>
        <source>Cross-validate several strategies on the same folds.</source>
        <translation>在相同的折上对多个策略做交叉验证。</translation>
    </message>
    <message>
        <source>Cross-validated</source>
        <translation>交叉验证</translation>
    </message>
    <message>
        <source>Cross-validated {metric}</source>
        <translation>交叉验证{metric}</translation>
    </message>
    <message>
        <source>Cross-validating</source>
        <translation>正在交叉验证</translation>
    </message>
    <message>
        <source>Cross-validation</source>
        <translation>交叉验证</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Cut into &amp;bands…</source>
        <translation>划分区间(&amp;B)…</translation>
    </message>
    <message>
        <source>Cut into bands…</source>
        <translation>划分区间…</translation>
    </message>
    <message>
        <source>Cut {column} into {n} bands</source>
        <translation>把 {column} 分成 {n} 段</translation>
    </message>
    <message>
        <source>Cut-off</source>
        <translation>判定阈值</translation>
    </message>
    <message>
        <source>Cuts</source>
        <translation>切分点</translation>
    </message>
    <message>
        <source>Cyrillic</source>
        <translation>西里尔文</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Decision tree</source>
        <translation>决策树</translation>
    </message>
    <message>
        <source>Decision tree for {target}</source>
        <translation>{target} 的决策树</translation>
    </message>
    <message>
        <source>Decision trees for {target}</source>
        <translation>{target} 的决策树</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>深度</translation>
    </message>
    <message>
        <source>Depth i</source>
        <translation>深度 i</translation>
    </message>
    <message>
        <source>Details of the error</source>
        <translation>错误详情</translation>
    </message>
    <message>
        <source>Diabetes</source>
        <translation>糖尿病</translation>
    </message>
    <message>
        <source>Diagram as PDF, SVG or PNG…</source>
        <translation>图示另存为 PDF、SVG 或 PNG…</translation>
    </message>
    <message>
        <source>Did you mean {name}?</source>
        <translation>是否想写 {name}？</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>树的方向</translation>
    </message>
    <message>
        <source>Discard it</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Discordant pairs</source>
        <translation>逆序对</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Drag across the chart to light up the top segments.</source>
        <translation>在图上拖动，即可点亮排名靠前的细分群。</translation>
    </message>
    <message>
        <source>Drag for a smaller or a larger tree. The higher the curve, the better trees of that size did on held-out rows. The upright line marks Auto&apos;s choice.</source>
        <translation>拖动可得到更小或更大的树。曲线越高，该大小的树在留出行上的表现越好。竖线标出“自动”的选择。</translation>
    </message>
    <message>
        <source>Drag the cut, or press ← and →, to prune this tree. The solid curve is cross-validated. The dashed one is on the training rows, so it is too optimistic.</source>
        <translation>拖动剪枝线，或按 ← 和 →，即可对这棵树剪枝。实线来自交叉验证；虚线来自训练行，总是偏乐观。</translation>
    </message>
    <message>
        <source>Drag the values into their natural order, such as low, medium, high. Branches are drawn in this order, and Kendall&apos;s τ depends on it.</source>
        <translation>把取值拖成自然的顺序，如低、中、高。分支按此顺序绘制，肯德尔 τ 也取决于此顺序。</translation>
    </message>
    <message>
        <source>Draw cards, a compact outline or an icicle (Ctrl+D)</source>
        <translation>绘制为卡片、紧凑大纲或冰柱图 (Ctrl+D)</translation>
    </message>
    <message>
        <source>Draw the trees from left to right</source>
        <translation>从左到右绘制各树</translation>
    </message>
    <message>
        <source>Drawing…</source>
        <translation>正在绘制…</translation>
    </message>
    <message>
        <source>Drop a table here to see its tree</source>
        <translation>把表格拖到这里，即可看到它的决策树</translation>
    </message>
    <message>
        <source>Each &amp;value is a class</source>
        <translation>每个取值为一个类别(&amp;V)</translation>
    </message>
    <message>
        <source>Each bit is a row, and the number at the right counts the ones (the popcount). Point at a bit to see its row.</source>
        <translation>每一位是一行，右侧的数字是 1 的个数（popcount）。指向某一位可查看其所在行。</translation>
    </message>
    <message>
        <source>Each class keeps its share. Groups and duplicate rows stay together.</source>
        <translation>各类别保持其占比。同组的行和重复的行不会被分开。</translation>
    </message>
    <message>
        <source>Each column&apos;s share of the information that a tree gains, for the top columns.</source>
        <translation>最重要的几列在树的总信息增益中各占的比例。</translation>
    </message>
    <message>
        <source>Each column&apos;s share of what the tree&apos;s splits gain on the training rows. A column that the tree does not use may still be related to the target.</source>
        <translation>各列在树的分裂于训练行上所得增益中的占比。树未使用的列仍可能与目标有关。</translation>
    </message>
    <message>
        <source>Each cost needs an actual class, a predicted class and a number.</source>
        <translation>每项代价都需要实际类别、预测类别和一个数。</translation>
    </message>
    <message>
        <source>Each cut must be a number.</source>
        <translation>每个切分点都必须是数值。</translation>
    </message>
    <message>
        <source>Each leaf predicts the class of least expected cost, which may be a rarer one.</source>
        <translation>每个叶子预测期望代价最低的类别，它可能是较少见的类别。</translation>
    </message>
    <message>
        <source>Each leaf&apos;s rule and figures</source>
        <translation>每个叶子的规则和数据</translation>
    </message>
    <message>
        <source>Each page is a numbered file. Replace {name} and any others like it?</source>
        <translation>每页是一个带编号的文件。要替换 {name} 及同类文件吗？</translation>
    </message>
    <message>
        <source>Each point is a tested row; click it to list it. The dashed diagonal is exact.</source>
        <translation>每个点是一行测试数据，单击可在列表中找到它。虚线对角线表示完全准确。</translation>
    </message>
    <message>
        <source>Each point is the best subtree of its size, by cost-complexity.</source>
        <translation>每个点是按代价复杂度得到的该规模下最好的子树。</translation>
    </message>
    <message>
        <source>Each point is the best tree found of its size. Click one to show it.</source>
        <translation>每个点是该规模下找到的最好的树。单击即可显示。</translation>
    </message>
    <message>
        <source>Each prior needs a class and a number.</source>
        <translation>每项先验都需要一个类别和一个数。</translation>
    </message>
    <message>
        <source>Each region has the colour of its prediction, which no other column affects.</source>
        <translation>每个区域的颜色表示它的预测，该预测不受其他列影响。</translation>
    </message>
    <message>
        <source>Each row is an actual class, and each → column is the cost of predicting that class for it. Give a prior only if a class&apos;s share of new rows differs from the table&apos;s.</source>
        <translation>每一行是一个实际类别，带 → 的各列是把它预测为该列类别的代价。只有当某类别在新数据中的占比与本表不同时，才需要填写先验。</translation>
    </message>
    <message>
        <source>Each value of age is a granule: a bitset with one bit for each row. Bits, on the right, ANDs it with each class and counts the ones.</source>
        <translation>age 的每个取值是一个信息粒：每行占一位的位集。右侧的“二进制”面板把它与每个类别做 AND，再数 1 的个数。</translation>
    </message>
    <message>
        <source>Each way of growing, at its best size. A larger tree must have a lower error to rank higher. The winner&apos;s error is optimistic, because it was picked for it. The status bar has a fair score.</source>
        <translation>每种生长方法取其最佳规模。较大的树须误差更低才能排名更高。胜者因误差最低而被选中，所以其误差偏乐观；状态栏给出的是公正的得分。</translation>
    </message>
    <message>
        <source>Edited by hand.</source>
        <translation>已手动修改。</translation>
    </message>
    <message>
        <source>Edited by hand: needs a test file</source>
        <translation>已手动修改：需要测试文件</translation>
    </message>
    <message>
        <source>Efron, Hastie, Johnstone and Tibshirani, 2004</source>
        <translation>Efron、Hastie、Johnstone 和 Tibshirani，2004</translation>
    </message>
    <message>
        <source>End the lesson</source>
        <translation>结束教程</translation>
    </message>
    <message>
        <source>End the search now, and keep the best tree so far.</source>
        <translation>立即结束搜索，保留目前最好的树。</translation>
    </message>
    <message>
        <source>Entropy H = {value:.3f} bits: how varied its own values are.</source>
        <translation>熵 H = {value:.3f} 比特：该列自身取值的多样程度。</translation>
    </message>
    <message>
        <source>Entropy and gain</source>
        <translation>熵和增益</translation>
    </message>
    <message>
        <source>Error (%)</source>
        <translation>误差（%）</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Errors (%)</source>
        <translation>错误率（%）</translation>
    </message>
    <message>
        <source>Errors against size, and where to prune</source>
        <translation>错误数与规模的关系，以及在何处剪枝</translation>
    </message>
    <message>
        <source>Errors and disagreements</source>
        <translation>错误与分歧</translation>
    </message>
    <message>
        <source>Errors are those on the training rows.</source>
        <translation>错误数按训练行计算。</translation>
    </message>
    <message>
        <source>Errors are weighted by their cost.</source>
        <translation>错误按其代价加权。</translation>
    </message>
    <message>
        <source>Errors are weighted to balance the classes.</source>
        <translation>错误已加权，以平衡各类别。</translation>
    </message>
    <message>
        <source>Errors of the best tree so far</source>
        <translation>目前最好的树的错误</translation>
    </message>
    <message>
        <source>Estimate for new data</source>
        <translation>估计新数据上的表现</translation>
    </message>
    <message>
        <source>Every mistake costs 1.</source>
        <translation>每种错误的代价都是 1。</translation>
    </message>
    <message>
        <source>Every strategy</source>
        <translation>全部策略</translation>
    </message>
    <message>
        <source>Every test row duplicates a training row, so none is left to test on.</source>
        <translation>每个测试行都是某个训练行的副本，因此算不上测试。</translation>
    </message>
    <message>
        <source>Every threshold was considered for {columns}.</source>
        <translation>已考虑 {columns} 的每一个阈值。</translation>
    </message>
    <message>
        <source>Every tree is tested on the same rows, and never grown on them.</source>
        <translation>每棵树都在相同的行上测试，且从不用这些行生成。</translation>
    </message>
    <message>
        <source>Every weight in {name} is zero.</source>
        <translation>{name} 中的权重全为零。</translation>
    </message>
    <message>
        <source>Exact</source>
        <translation>完全准确</translation>
    </message>
    <message>
        <source>Exactly two of six traits. Hard for any tree.</source>
        <translation>六个特征中恰有两个。对任何树都很难。</translation>
    </message>
    <message>
        <source>Excel workbook</source>
        <translation>Excel 工作簿</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Export a picture</source>
        <translation>导出图片</translation>
    </message>
    <message>
        <source>Export the rules instead.</source>
        <translation>请改为导出规则。</translation>
    </message>
    <message>
        <source>Exported {name}.</source>
        <translation>已导出 {name}。</translation>
    </message>
    <message>
        <source>Exporting {name}</source>
        <translation>正在导出 {name}</translation>
    </message>
    <message>
        <source>F&amp;orm</source>
        <translation>形式(&amp;O)</translation>
    </message>
    <message>
        <source>F1</source>
        <translation>F1</translation>
    </message>
    <message>
        <source>False positive rate</source>
        <translation>假正例率</translation>
    </message>
    <message>
        <source>Fewer options</source>
        <translation>收起选项</translation>
    </message>
    <message>
        <source>Fewest training errors, then fewest leaves, with a proof if it finishes.</source>
        <translation>先求训练错误最少，再求叶节点最少；若能完成，即得到证明。</translation>
    </message>
    <message>
        <source>Fi&amp;nd in the tree</source>
        <translation>在树中查找(&amp;N)</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Fill rows that end early with missing cells</source>
        <translation>用缺失值补齐提前结束的行</translation>
    </message>
    <message>
        <source>Filter rows</source>
        <translation>筛选行</translation>
    </message>
    <message>
        <source>Filter rows…</source>
        <translation>筛选行…</translation>
    </message>
    <message>
        <source>Filter the table to this node&apos;s rows, and grow a tree on them</source>
        <translation>把表格筛选为此节点的行，并用这些行生成一棵树</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Find a column, a value or a prediction (Ctrl+F). Enter goes to the next.</source>
        <translation>查找列、值或预测（Ctrl+F）。按 Enter 转到下一个。</translation>
    </message>
    <message>
        <source>Find a value</source>
        <translation>查找取值</translation>
    </message>
    <message>
        <source>Find formulas that improve a tree</source>
        <translation>寻找能改进决策树的公式</translation>
    </message>
    <message>
        <source>Find in the tree</source>
        <translation>在树中查找</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>发现</translation>
    </message>
    <message>
        <source>Finish</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>First launch: GranApp is compiling its engine for this computer (step {n}). The first tree follows when it is done; later launches skip this.</source>
        <translation>首次启动：GranApp 正在为这台电脑编译引擎（第 {n} 步）。完成后即显示第一棵树；以后启动时不再编译。</translation>
    </message>
    <message>
        <source>First values</source>
        <translation>前几个值</translation>
    </message>
    <message>
        <source>Fit the tree</source>
        <translation>适应树的大小</translation>
    </message>
    <message>
        <source>Fixes every random choice, so that a result can be repeated.</source>
        <translation>固定所有随机选择，使结果可以重现。</translation>
    </message>
    <message>
        <source>Focus on the selected su&amp;btree</source>
        <translation>只看所选的子树(&amp;B)</translation>
    </message>
    <message>
        <source>Focus on this subtree</source>
        <translation>只看这棵子树</translation>
    </message>
    <message>
        <source>Fold</source>
        <translation>折叠</translation>
    </message>
    <message>
        <source>Fold to an &amp;overview</source>
        <translation>折叠为概览(&amp;O)</translation>
    </message>
    <message>
        <source>Folded, with {leaves} below it. Double-click to unfold.</source>
        <translation>已折叠，下面有 {leaves}。双击可展开。</translation>
    </message>
    <message>
        <source>Folding</source>
        <translation>折叠</translation>
    </message>
    <message>
        <source>Font size</source>
        <translation>字号</translation>
    </message>
    <message>
        <source>For new rows, the chance of {name} is estimated at {estimate}. The estimate also draws on rows outside this node.</source>
        <translation>对于新的行，{name} 的概率估计为 {estimate}。该估计也参考了此节点以外的行。</translation>
    </message>
    <message>
        <source>For the rest, export an icicle, a subtree, or the rules.</source>
        <translation>其余部分可导出为冰柱图、子树或规则。</translation>
    </message>
    <message>
        <source>Formula</source>
        <translation>公式</translation>
    </message>
    <message>
        <source>Formula column</source>
        <translation>公式列</translation>
    </message>
    <message>
        <source>Formula picked on these rows: too optimistic</source>
        <translation>公式在这些行上选出：过于乐观</translation>
    </message>
    <message>
        <source>From</source>
        <translation>起</translation>
    </message>
    <message>
        <source>From optimal</source>
        <translation>与最优之差</translation>
    </message>
    <message>
        <source>From {old} to {new}</source>
        <translation>从 {old} 到 {new}</translation>
    </message>
    <message>
        <source>Functions</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>增益</translation>
    </message>
    <message>
        <source>Gain of a plain tree</source>
        <translation>对普通决策树的提升</translation>
    </message>
    <message>
        <source>Gain ratio</source>
        <translation>增益率</translation>
    </message>
    <message>
        <source>Gain ratio with pessimistic pruning, like Weka&apos;s J48.</source>
        <translation>增益率加悲观剪枝，与 Weka 的 J48 类似。</translation>
    </message>
    <message>
        <source>Gain × (1 + |τ|)</source>
        <translation>增益 × (1 + |τ|)</translation>
    </message>
    <message>
        <source>Gain × (1 + |τ|), our variant. About as accurate as ID3.</source>
        <translation>增益 × (1 + |τ|)，我们的变体。准确率与 ID3 相当。</translation>
    </message>
    <message>
        <source>Gain × (1 + |τ|), where the gain is the fall in variance.</source>
        <translation>增益 × (1 + |τ|)，其中增益是方差的下降量。</translation>
    </message>
    <message>
        <source>Gain × (1 − |τ|)</source>
        <translation>增益 × (1 − |τ|)</translation>
    </message>
    <message>
        <source>Gain × (1 − |τ|), as published. Less accurate than ID3 in our tests.</source>
        <translation>增益 × (1 − |τ|)，与论文一致。在我们的测试中不如 ID3 准确。</translation>
    </message>
    <message>
        <source>Gain × (1 − |τ|), where the gain is the fall in variance.</source>
        <translation>增益 × (1 − |τ|)，其中增益是方差的下降量。</translation>
    </message>
    <message>
        <source>Gain: the fall in variance</source>
        <translation>增益：方差的下降量</translation>
    </message>
    <message>
        <source>Gains chart</source>
        <translation>收益图</translation>
    </message>
    <message>
        <source>Generated from the rules of Thrun and others, 1991</source>
        <translation>按 Thrun 等人（1991）的规则生成</translation>
    </message>
    <message>
        <source>Generated from the rules of the game, after Aha, 1991</source>
        <translation>按游戏规则生成，仿照 Aha（1991）</translation>
    </message>
    <message>
        <source>Genetic</source>
        <translation>遗传</translation>
    </message>
    <message>
        <source>Genetic counts wrong classes, so it cannot predict a number.</source>
        <translation>遗传算法统计的是分类错误，因此不能预测数值。</translation>
    </message>
    <message>
        <source>Gini and binary splits, pruned by cross-validated cost-complexity.</source>
        <translation>基尼指数与二叉分裂，按交叉验证的代价复杂度剪枝。</translation>
    </message>
    <message>
        <source>Gini gain</source>
        <translation>基尼增益</translation>
    </message>
    <message>
        <source>Give either --hold-out or --hold-out-where, not both.</source>
        <translation>--hold-out 和 --hold-out-where 只能给出其一。</translation>
    </message>
    <message>
        <source>Give either a page or a width, not both.</source>
        <translation>页面和宽度只能指定其一。</translation>
    </message>
    <message>
        <source>Go on</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Go on with a newer file, and see how each segment moved</source>
        <translation>改用较新的文件，并查看每个细分群的变化</translation>
    </message>
    <message>
        <source>Go to the next node at which another tree differs from the selected one.</source>
        <translation>转到下一个其他树与所选树不同的节点。</translation>
    </message>
    <message>
        <source>GranApp did not close properly, and kept a copy of your unsaved work.</source>
        <translation>GranApp 上次未正常关闭，已为您未保存的工作留了一份副本。</translation>
    </message>
    <message>
        <source>GranApp manual</source>
        <translation>GranApp 手册（英文）</translation>
    </message>
    <message>
        <source>GranApp opens one file at a time, and took the first.</source>
        <translation>GranApp 一次只打开一个文件，已打开第一个。</translation>
    </message>
    <message>
        <source>GranApp project</source>
        <translation>GranApp 项目</translation>
    </message>
    <message>
        <source>Granularity GD = {value:.3f}: the chance that two rows share a value.</source>
        <translation>知识粒度 GD = {value:.3f}：两行取值相同的概率。</translation>
    </message>
    <message>
        <source>Granule</source>
        <translation>信息粒</translation>
    </message>
    <message>
        <source>Granules as bits</source>
        <translation>信息粒的二进制表示</translation>
    </message>
    <message>
        <source>Graphviz DOT</source>
        <translation>Graphviz DOT</translation>
    </message>
    <message>
        <source>Greek</source>
        <translation>希腊文</translation>
    </message>
    <message>
        <source>Grow a tree from a table, print it and export it.</source>
        <translation>由表格生成决策树，并打印、导出。</translation>
    </message>
    <message>
        <source>Grow again</source>
        <translation>重新生成</translation>
    </message>
    <message>
        <source>Grow, inspect and compare decision trees.</source>
        <translation>生成、查看和比较决策树。</translation>
    </message>
    <message>
        <source>Growing</source>
        <translation>正在生成</translation>
    </message>
    <message>
        <source>Growing stopped before there was a tree.</source>
        <translation>还没有得到树，生成就停止了。</translation>
    </message>
    <message>
        <source>Growing the tree</source>
        <translation>正在生成树</translation>
    </message>
    <message>
        <source>Growing the tree…</source>
        <translation>正在生成树…</translation>
    </message>
    <message>
        <source>Growing…</source>
        <translation>正在生成…</translation>
    </message>
    <message>
        <source>HTML report</source>
        <translation>HTML 报告</translation>
    </message>
    <message>
        <source>Han and Kamber, Data Mining: Concepts and Techniques</source>
        <translation>Han 与 Kamber，《数据挖掘：概念与技术》</translation>
    </message>
    <message>
        <source>Has x won? The lookahead paper&apos;s 958 end positions.</source>
        <translation>x 赢了吗？预分裂论文中的 958 个终局。</translation>
    </message>
    <message>
        <source>Hatched regions hold several leaves, and show the commonest prediction for their rows.</source>
        <translation>斜线区域含多个叶节点，显示的是其中各行最常见的预测。</translation>
    </message>
    <message>
        <source>Hatched regions hold several leaves, and show the mean prediction for their rows.</source>
        <translation>斜线区域含多个叶节点，显示的是其中各行预测的均值。</translation>
    </message>
    <message>
        <source>Head like body, or a red jacket. It leads greedy trees astray.</source>
        <translation>头与身体形状相同，或穿红外套。它会把贪心树引入歧途。</translation>
    </message>
    <message>
        <source>Hebrew</source>
        <translation>希伯来文</translation>
    </message>
    <message>
        <source>Here the second look overrules ID3. Next difference finds the other places. Drag η to 0, and the two trees become the same.</source>
        <translation>在这里，预分裂推翻了 ID3 的选择。“下一处差异”可找到其他位置。把 η 拖到 0，两棵树就相同了。</translation>
    </message>
    <message>
        <source>Hide or show all panels</source>
        <translation>隐藏或显示所有面板</translation>
    </message>
    <message>
        <source>Hide this tree</source>
        <translation>隐藏这棵树</translation>
    </message>
    <message>
        <source>Histogram of the split</source>
        <translation>分裂的直方图</translation>
    </message>
    <message>
        <source>Hold-out</source>
        <translation>留出法</translation>
    </message>
    <message>
        <source>Hou Xun and Fang Gang: correcting ID3&apos;s gain by Kendall&apos;s rank correlation.</source>
        <translation>侯勋、方刚：用肯德尔等级相关系数修正 ID3 的信息增益。</translation>
    </message>
    <message>
        <source>How branches that only fit noise are cut back after growing.</source>
        <translation>生成之后，如何剪去只拟合了噪声的分支。</translation>
    </message>
    <message>
        <source>How close to the best a column must be to get a second look. 0 is plain ID3; 1 looks ahead on every column.</source>
        <translation>门限：一列要与最佳列多接近，才进行预分裂。0 即普通 ID3；1 则对每一列都预分裂。</translation>
    </message>
    <message>
        <source>How far a leaf&apos;s spread is trusted. A lower one prunes more.</source>
        <translation>对叶节点离散程度的信任程度。越低剪得越多。</translation>
    </message>
    <message>
        <source>How far chance alone could move the figure.</source>
        <translation>仅凭偶然，该数值可能偏移的范围。</translation>
    </message>
    <message>
        <source>How many quantiles of a numeric column are tried as thresholds, besides the greedy trees&apos; own. Optimal starts with these, and goes on to every threshold.</source>
        <translation>除贪心树自身的阈值外，数值列再取多少个分位数作为阈值。“最优”策略从这些阈值开始，随后搜索所有阈值。</translation>
    </message>
    <message>
        <source>How much of the tree is unfolded. Click to change it.</source>
        <translation>树展开了多少。单击可更改。</translation>
    </message>
    <message>
        <source>How much the runners-up count in the second look. 0 counts only each branch&apos;s best column; 1 counts all alike.</source>
        <translation>预分裂时次佳列所占的分量。0 只计每个分支的最佳列；1 对所有列一视同仁。</translation>
    </message>
    <message>
        <source>How much work the search may do; 1 takes up to about a second. Steps are counted, not time, so every computer finds the same tree.</source>
        <translation>搜索可做的工作量；1 最多约需一秒。按步数而非时间计量，所以每台电脑都得到同一棵树。</translation>
    </message>
    <message>
        <source>How often to repeat it. Automatic is up to 10 times, and fewer on a large table.</source>
        <translation>重复的次数。自动时最多 10 次，大表会少一些。</translation>
    </message>
    <message>
        <source>How the file was read, and how to correct that</source>
        <translation>文件的读取方式，以及如何更正</translation>
    </message>
    <message>
        <source>How the table was prepared</source>
        <translation>表格的整理过程</translation>
    </message>
    <message>
        <source>How the tree is drawn</source>
        <translation>树的绘制形式</translation>
    </message>
    <message>
        <source>How to predict {name}</source>
        <translation>如何预测 {name}</translation>
    </message>
    <message>
        <source>How to test</source>
        <translation>测试方法</translation>
    </message>
    <message>
        <source>I is the entropy of a set of class counts. E is the branches&apos; I, weighted by their rows. GD, the knowledge granularity, falls as a column divides finer.</source>
        <translation>I 是一组类别计数的熵。E 是各分支的 I 按行数加权的平均。GD 是知识粒度，列划分得越细，它越小。</translation>
    </message>
    <message>
        <source>ID3</source>
        <translation>ID3</translation>
    </message>
    <message>
        <source>ID3 takes the column with the highest gain. Why shows that this is 纹理.</source>
        <translation>ID3 选增益最高的列。右侧的解释显示这一列是纹理。</translation>
    </message>
    <message>
        <source>IF {conditions} THEN {target} = {verdict}</source>
        <translation>如果 {conditions} 那么 {target} = {verdict}</translation>
    </message>
    <message>
        <source>Icicle</source>
        <translation>冰柱图</translation>
    </message>
    <message>
        <source>If</source>
        <translation>如果</translation>
    </message>
    <message>
        <source>If it grew on, {strategy} would take {name}.</source>
        <translation>若继续生成，{strategy} 会选 {name}。</translation>
    </message>
    <message>
        <source>If the cut-off was picked on these rows, the scores are too optimistic.</source>
        <translation>如果判定阈值是根据这些行选定的，得分会偏乐观。</translation>
    </message>
    <message>
        <source>Ignore letter case</source>
        <translation>忽略大小写</translation>
    </message>
    <message>
        <source>Import options for {name}</source>
        <translation>{name} 的导入选项</translation>
    </message>
    <message>
        <source>Import options…</source>
        <translation>导入选项…</translation>
    </message>
    <message>
        <source>Importance (%)</source>
        <translation>重要性（%）</translation>
    </message>
    <message>
        <source>In grey, only {count} classes have a pattern of their own.</source>
        <translation>灰度下只有 {count} 个类别有各自的图案。</translation>
    </message>
    <message>
        <source>In the calculation, each class is weighted by its prior and its costs.</source>
        <translation>计算过程中，每个类别按其先验和代价加权。</translation>
    </message>
    <message>
        <source>In the calculation, rows are weighted to balance the classes.</source>
        <translation>计算过程中，各行已加权以平衡类别。</translation>
    </message>
    <message>
        <source>In training:</source>
        <translation>训练时：</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>当前使用</translation>
    </message>
    <message>
        <source>In {metric}, {best} beats {others} by more than noise.</source>
        <translation>在{metric}上，{best} 优于 {others}，差距超出噪声。</translation>
    </message>
    <message>
        <source>Information gain</source>
        <translation>信息增益</translation>
    </message>
    <message>
        <source>Inner cross-validation chose the leaf cost α = {alpha:.3g}.</source>
        <translation>内层交叉验证选定叶代价 α = {alpha:.3g}。</translation>
    </message>
    <message>
        <source>Insert a column&apos;s name</source>
        <translation>插入列名</translation>
    </message>
    <message>
        <source>Insert a function</source>
        <translation>插入函数</translation>
    </message>
    <message>
        <source>Iris</source>
        <translation>鸢尾花</translation>
    </message>
    <message>
        <source>It does not fit in this computer&apos;s memory.</source>
        <translation>这台电脑的内存装不下它。</translation>
    </message>
    <message>
        <source>It gives {kind}, which cannot be read in another way.</source>
        <translation>它得到的是{kind}，不能按其他类型读取。</translation>
    </message>
    <message>
        <source>It has format version {version}, and this GranApp reads up to version {known}. Open it with a newer GranApp.</source>
        <translation>它的格式版本为 {version}，而此 GranApp 最高只能读取版本 {known}。请用更新的 GranApp 打开。</translation>
    </message>
    <message>
        <source>It has no {metric}</source>
        <translation>没有{metric}</translation>
    </message>
    <message>
        <source>It has the highest gain after correction by τ, {figure}.</source>
        <translation>经 τ 修正后，它的增益最大，为 {figure}。</translation>
    </message>
    <message>
        <source>It has the highest gain, {figure}, after subtracting what a random column would gain.</source>
        <translation>扣除随机列可得的增益后，它的增益最高，为 {figure}。</translation>
    </message>
    <message>
        <source>It has the highest gain, {figure}.</source>
        <translation>它的增益最大，为 {figure}。</translation>
    </message>
    <message>
        <source>It has the lowest E, and no rival is within η of it.</source>
        <translation>它的 E 最小，且没有别的列与它相差在 η 以内。</translation>
    </message>
    <message>
        <source>It holds neither a table nor a tree.</source>
        <translation>其中既没有表格，也没有树。</translation>
    </message>
    <message>
        <source>It is damaged ({cause}).</source>
        <translation>它已损坏（{cause}）。</translation>
    </message>
    <message>
        <source>It is damaged, or not a GranApp project.</source>
        <translation>它已损坏，或不是 GranApp 项目。</translation>
    </message>
    <message>
        <source>It is drawn as an icicle, because the other forms would not fit.</source>
        <translation>其他形式放不下，因此绘制为冰柱图。</translation>
    </message>
    <message>
        <source>It is drawn to depth {depth}, and … marks the branches that go on.</source>
        <translation>只绘制到深度 {depth}，… 表示该分支还有后续。</translation>
    </message>
    <message>
        <source>It is not a GranApp project.</source>
        <translation>它不是 GranApp 项目。</translation>
    </message>
    <message>
        <source>It is not a GranApp tree.</source>
        <translation>它不是 GranApp 的树。</translation>
    </message>
    <message>
        <source>It is not valid JSON at line {line}, column {column}.</source>
        <translation>第 {line} 行第 {column} 列不是有效的 JSON。</translation>
    </message>
    <message>
        <source>It is ordered, so the values between them are joined too.</source>
        <translation>此列有序，位于其间的值也会一并合入。</translation>
    </message>
    <message>
        <source>It is page {number} of {count}.</source>
        <translation>这是第 {number} 页，共 {count} 页。</translation>
    </message>
    <message>
        <source>It judges whole trees, not each split alone.</source>
        <translation>它评判的是整棵树，而不是单独的每次分裂。</translation>
    </message>
    <message>
        <source>It keeps {n:,} of the {total:,} rows that the other filters leave.</source>
        <translation>在其他筛选留下的 {total:,} 行中保留 {n:,} 行。</translation>
    </message>
    <message>
        <source>It keeps {n:,} of {total:,} rows.</source>
        <translation>在 {total:,} 行中保留 {n:,} 行。</translation>
    </message>
    <message>
        <source>It predicts {name} although {other} is more common here, because class weights make {name} count {ratio:,.2f} times as much.</source>
        <translation>尽管这里 {other} 更多，它仍预测 {name}，因为类别权重使 {name} 的分量是其 {ratio:,.2f} 倍。</translation>
    </message>
    <message>
        <source>It predicts {name} although {other} is more common here, because of the cut-off.</source>
        <translation>虽然此处 {other} 更常见，但按判定阈值预测为 {name}。</translation>
    </message>
    <message>
        <source>It predicts {name} although {other} is more common here, because that costs less.</source>
        <translation>虽然此处 {other} 更常见，但预测为 {name} 的代价更低。</translation>
    </message>
    <message>
        <source>It replaces the column {name}.</source>
        <translation>它将替换列{name}。</translation>
    </message>
    <message>
        <source>It stays as it is, because you edited a node below it.</source>
        <translation>您编辑过它下方的节点，所以它保持不变。</translation>
    </message>
    <message>
        <source>It ties with {names}, and wins as the earlier column.</source>
        <translation>它与 {names} 并列，因列的位置靠前而胜出。</translation>
    </message>
    <message>
        <source>It ties with {names}, and wins by its higher gain.</source>
        <translation>它与 {names} 并列，因增益更高而胜出。</translation>
    </message>
    <message>
        <source>It was made a leaf by hand.</source>
        <translation>它被手动设为叶节点。</translation>
    </message>
    <message>
        <source>Its classes tie, so the earliest is predicted.</source>
        <translation>各类别持平，所以预测排在最前的类别。</translation>
    </message>
    <message>
        <source>Its figure divided by that of all rows.</source>
        <translation>其数值除以全部行的数值。</translation>
    </message>
    <message>
        <source>Its leaves all predicted the same class, and were merged.</source>
        <translation>它的叶节点都预测同一类别，已被合并。</translation>
    </message>
    <message>
        <source>Its leaves all predicted the same value, and were merged.</source>
        <translation>它的叶节点预测的值都相同，已被合并。</translation>
    </message>
    <message>
        <source>Its leaves get {right:,} of their {rows:,} training rows right.</source>
        <translation>它的叶节点在 {rows:,} 个训练行中答对了 {right:,} 行。</translation>
    </message>
    <message>
        <source>Its leaves have an RMSE of {error} on their {rows:,} training rows.</source>
        <translation>它的叶节点在 {rows:,} 个训练行上的 RMSE 为 {error}。</translation>
    </message>
    <message>
        <source>Its rows have the mean {mean}. The prediction, {estimate}, is an estimate that also draws on rows outside this node.</source>
        <translation>这些行的均值为 {mean}。预测值 {estimate} 是一个估计，也参考了此节点以外的行。</translation>
    </message>
    <message>
        <source>Its rows, and their share of all.</source>
        <translation>其行数及占全部行的比例。</translation>
    </message>
    <message>
        <source>Its tree was not grown from its table.</source>
        <translation>其中的树不是由其中的表格生成的。</translation>
    </message>
    <message>
        <source>Japanese (Shift JIS)</source>
        <translation>日文（Shift JIS）</translation>
    </message>
    <message>
        <source>Join sibling leaves that predict the same class.</source>
        <translation>合并预测同一类别的兄弟叶节点。</translation>
    </message>
    <message>
        <source>Just as good</source>
        <translation>同样好</translation>
    </message>
    <message>
        <source>Kappa</source>
        <translation>Kappa</translation>
    </message>
    <message>
        <source>Keep it</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Keep its rows together in tests</source>
        <translation>测试时同值的行不分开</translation>
    </message>
    <message>
        <source>Keep only the rows where</source>
        <translation>只保留满足以下条件的行</translation>
    </message>
    <message>
        <source>Kendall</source>
        <translation>肯德尔</translation>
    </message>
    <message>
        <source>Kendall+</source>
        <translation>肯德尔+</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Kind: {kind}</source>
        <translation>类型：{kind}</translation>
    </message>
    <message>
        <source>Korean</source>
        <translation>韩文</translation>
    </message>
    <message>
        <source>LaTeX gets at most {most:,} nodes, and this tree has {count:,}.</source>
        <translation>LaTeX 最多绘制 {most:,} 个节点，而这棵树有 {count:,} 个。</translation>
    </message>
    <message>
        <source>LaTeX table</source>
        <translation>LaTeX 表格</translation>
    </message>
    <message>
        <source>Lan&amp;guage</source>
        <translation>语言(&amp;G)</translation>
    </message>
    <message>
        <source>Landscape</source>
        <translation>横向</translation>
    </message>
    <message>
        <source>Leaf cost α</source>
        <translation>叶代价 α</translation>
    </message>
    <message>
        <source>Leaf price</source>
        <translation>叶的代价</translation>
    </message>
    <message>
        <source>Learning curve</source>
        <translation>学习曲线</translation>
    </message>
    <message>
        <source>Least squares, binary splits, and cross-validated pruning.</source>
        <translation>最小二乘、二叉分裂，并用交叉验证剪枝。</translation>
    </message>
    <message>
        <source>Leave out rows where it is missing</source>
        <translation>排除此列缺失的行</translation>
    </message>
    <message>
        <source>Leave out rows with {value}</source>
        <translation>排除值为 {value} 的行</translation>
    </message>
    <message>
        <source>Leaves</source>
        <translation>叶数</translation>
    </message>
    <message>
        <source>Leaves of the best tree so far</source>
        <translation>目前最好的树的叶数</translation>
    </message>
    <message>
        <source>Leaves that a setting stopped: {n:,}. {reason}</source>
        <translation>因设置而停止分裂的叶节点：{n:,}。{reason}</translation>
    </message>
    <message>
        <source>Leaves that agree were merged afterwards.</source>
        <translation>同类的叶节点随后已被合并。</translation>
    </message>
    <message>
        <source>Leaves, as Auto chose them.</source>
        <translation>“自动”选定的叶数。</translation>
    </message>
    <message>
        <source>Leaves. Click to go back to Auto&apos;s {count:,}.</source>
        <translation>叶数。点击可回到“自动”选的 {count:,}。</translation>
    </message>
    <message>
        <source>Leaves: {leaves:,}, errors: {errors:,}</source>
        <translation>叶数：{leaves:,}，错误：{errors:,}</translation>
    </message>
    <message>
        <source>Leaving out very small segments, the top one is “{rule}”: {figures}.</source>
        <translation>不计很小的细分群，排名最高的是“{rule}”：{figures}。</translation>
    </message>
    <message>
        <source>Left alone, {strategy} would take {name}.</source>
        <translation>若不干预，{strategy} 会选 {name}。</translation>
    </message>
    <message>
        <source>Left out, to fit in memory: {columns}.</source>
        <translation>因内存所限而略去：{columns}。</translation>
    </message>
    <message>
        <source>Left panel</source>
        <translation>左侧面板</translation>
    </message>
    <message>
        <source>Left to right</source>
        <translation>从左到右</translation>
    </message>
    <message>
        <source>Less</source>
        <translation>收起</translation>
    </message>
    <message>
        <source>Lesson: Kendall&apos;s correction</source>
        <translation>教程：肯德尔修正</translation>
    </message>
    <message>
        <source>Lesson: granules</source>
        <translation>教程：信息粒</translation>
    </message>
    <message>
        <source>Lesson: lookahead</source>
        <translation>教程：预分裂</translation>
    </message>
    <message>
        <source>Let the costs decide the labels again</source>
        <translation>重新由代价决定标签</translation>
    </message>
    <message>
        <source>Li Jieying, 2009: entropy from information granules held as bits.</source>
        <translation>李洁颖（2009）：用信息粒的二进制表示计算熵。</translation>
    </message>
    <message>
        <source>Lift</source>
        <translation>提升度</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Like the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Likely codes for missing cells: {codes}. Make them missing</source>
        <translation>疑似表示缺失的代码：{codes}。将其设为缺失</translation>
    </message>
    <message>
        <source>Limits for all</source>
        <translation>统一限制</translation>
    </message>
    <message>
        <source>Line {line} declares an attribute that GranApp cannot read: {text}.</source>
        <translation>第 {line} 行声明了 GranApp 无法读取的属性：{text}。</translation>
    </message>
    <message>
        <source>Line {line} has too few cells: {n} instead of {width}, in {text}. The file may be cut short. To read such rows anyway, choose to pad short rows.</source>
        <translation>第 {line} 行的单元格太少：应有 {width} 个，实有 {n} 个，内容为 {text}。文件可能不完整。若仍要读取这样的行，请选择补齐短行。</translation>
    </message>
    <message>
        <source>Line {line} has too many cells: {n} instead of {width}, in {text}. A cell that contains the separator needs quotes around it.</source>
        <translation>第 {line} 行的单元格太多：应有 {width} 个，实有 {n} 个，内容为 {text}。含有分隔符的单元格需要加引号。</translation>
    </message>
    <message>
        <source>Line {line} is not a sparse row of {n} attributes: {text}.</source>
        <translation>第 {line} 行不是含 {n} 个属性的稀疏行：{text}。</translation>
    </message>
    <message>
        <source>Line {line} is not {encoding} text. The file is cut short, mixes encodings, or needs its encoding chosen.</source>
        <translation>第 {line} 行不是 {encoding} 文本。文件可能不完整、混用了多种编码，或需要指定编码。</translation>
    </message>
    <message>
        <source>Lines above the table are left out: {n}, starting with {text}.</source>
        <translation>已略去表格上方的 {n} 行，开头是 {text}。</translation>
    </message>
    <message>
        <source>Lines copied: {count:,}.</source>
        <translation>已复制 {count:,} 行。</translation>
    </message>
    <message>
        <source>Linghu Hongying: choosing among close splits by looking one level ahead.</source>
        <translation>Linghu Hongying：通过预分裂，在效果相近的分裂中作出选择。</translation>
    </message>
    <message>
        <source>List the disagreements</source>
        <translation>列出分歧</translation>
    </message>
    <message>
        <source>Log loss</source>
        <translation>对数损失</translation>
    </message>
    <message>
        <source>Lookahead</source>
        <translation>预分裂</translation>
    </message>
    <message>
        <source>Losses</source>
        <translation>负</translation>
    </message>
    <message>
        <source>Lower panel</source>
        <translation>下方面板</translation>
    </message>
    <message>
        <source>MAE</source>
        <translation>MAE</translation>
    </message>
    <message>
        <source>MONK&apos;s 1</source>
        <translation>MONK&apos;s 1</translation>
    </message>
    <message>
        <source>MONK&apos;s 2</source>
        <translation>MONK&apos;s 2</translation>
    </message>
    <message>
        <source>MONK&apos;s 3</source>
        <translation>MONK&apos;s 3</translation>
    </message>
    <message>
        <source>Macro F1</source>
        <translation>宏平均 F1</translation>
    </message>
    <message>
        <source>Macro F1: precision and recall in one figure, averaged over the classes.</source>
        <translation>宏平均 F1：把精确率和召回率合为一个数，再对各类别取平均。</translation>
    </message>
    <message>
        <source>Main views</source>
        <translation>主视图</translation>
    </message>
    <message>
        <source>Majority class</source>
        <translation>多数类</translation>
    </message>
    <message>
        <source>Make all like the selected tree</source>
        <translation>全部与所选树一致</translation>
    </message>
    <message>
        <source>Make m&amp;issing</source>
        <translation>设为缺失(&amp;I)</translation>
    </message>
    <message>
        <source>Map</source>
        <translation>决策图</translation>
    </message>
    <message>
        <source>Map of decisions</source>
        <translation>决策图</translation>
    </message>
    <message>
        <source>Map of decisions: {target}</source>
        <translation>决策图：{target}</translation>
    </message>
    <message>
        <source>Map of η and Base</source>
        <translation>η 与 Base 的热图</translation>
    </message>
    <message>
        <source>Mapping η and Base</source>
        <translation>正在绘制 η 与 Base 的热图</translation>
    </message>
    <message>
        <source>Matrix and priors…</source>
        <translation>矩阵与先验…</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>Max depth</source>
        <translation>最大深度</translation>
    </message>
    <message>
        <source>Max depth allows no more questions.</source>
        <translation>已达最大深度，不能再提问。</translation>
    </message>
    <message>
        <source>Max leaves</source>
        <translation>最大叶数</translation>
    </message>
    <message>
        <source>Maximum depth: the most questions asked about any row.</source>
        <translation>最大深度：对任何一行最多问几个问题。</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Mean before</source>
        <translation>之前的均值</translation>
    </message>
    <message>
        <source>Mean depth</source>
        <translation>平均深度</translation>
    </message>
    <message>
        <source>Mean depth is how many questions the tree asks of an average row.</source>
        <translation>平均深度是树平均对每一行问的问题数。</translation>
    </message>
    <message>
        <source>Mean depth: the questions asked about a row, on average.</source>
        <translation>平均深度：平均对每一行问几个问题。</translation>
    </message>
    <message>
        <source>Mean now</source>
        <translation>现在的均值</translation>
    </message>
    <message>
        <source>Mean rank</source>
        <translation>平均秩</translation>
    </message>
    <message>
        <source>Mean rank (1 is the best)</source>
        <translation>平均秩（1 为最佳）</translation>
    </message>
    <message>
        <source>Mean so far: {subject}</source>
        <translation>累计均值：{subject}</translation>
    </message>
    <message>
        <source>Mean: {mean}</source>
        <translation>均值：{mean}</translation>
    </message>
    <message>
        <source>Measured by Anderson, published by Fisher, 1936</source>
        <translation>由 Anderson 测量，Fisher 于 1936 年发表</translation>
    </message>
    <message>
        <source>Measuring stability</source>
        <translation>正在测量稳定性</translation>
    </message>
    <message>
        <source>Merge leaves that agree</source>
        <translation>合并同类叶节点</translation>
    </message>
    <message>
        <source>Min gain</source>
        <translation>最小增益</translation>
    </message>
    <message>
        <source>Min gain is 0 again, because this target&apos;s gains are in another unit.</source>
        <translation>最小增益已重置为 0，因为这个目标的增益单位不同。</translation>
    </message>
    <message>
        <source>Min leaf</source>
        <translation>叶最少行数</translation>
    </message>
    <message>
        <source>Minimap</source>
        <translation>缩略图</translation>
    </message>
    <message>
        <source>Missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>Missing a “{name}”</source>
        <translation>漏掉一个“{name}”</translation>
    </message>
    <message>
        <source>Missing cells too ({n:,})</source>
        <translation>包括缺失的单元格（{n:,}）</translation>
    </message>
    <message>
        <source>Missing columns: {names}.</source>
        <translation>缺少的列：{names}。</translation>
    </message>
    <message>
        <source>Missing rows go</source>
        <translation>缺失的行</translation>
    </message>
    <message>
        <source>Missing: {n:,}.</source>
        <translation>缺失：{n:,}。</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>More branches of the same split</source>
        <translation>同一分裂的其他分支</translation>
    </message>
    <message>
        <source>More notes: {n:,}. Point at a column to see its own.</source>
        <translation>另有 {n:,} 条说明。指向某一列可查看它的说明。</translation>
    </message>
    <message>
        <source>More options</source>
        <translation>更多选项</translation>
    </message>
    <message>
        <source>More texts that stand for no value, with ; between them</source>
        <translation>其他表示缺失值的文本，用 ; 分隔</translation>
    </message>
    <message>
        <source>More than noise</source>
        <translation>超出噪声</translation>
    </message>
    <message>
        <source>More than one column is named “{name}”.</source>
        <translation>不止一列名为“{name}”。</translation>
    </message>
    <message>
        <source>Move &amp;down</source>
        <translation>下移(&amp;D)</translation>
    </message>
    <message>
        <source>Move &amp;up</source>
        <translation>上移(&amp;U)</translation>
    </message>
    <message>
        <source>Move together</source>
        <translation>同步移动</translation>
    </message>
    <message>
        <source>Multiway</source>
        <translation>多路</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Nested cross-validation</source>
        <translation>嵌套交叉验证</translation>
    </message>
    <message>
        <source>Nested cross-validation of “Choose for me”: each of ten folds draws its own map without its test rows. It takes ten times as long as the map of scores.</source>
        <translation>对“替我选择”做嵌套交叉验证：十折中的每一折都不用其测试行，各自绘制一张图。耗时是得分图的十倍。</translation>
    </message>
    <message>
        <source>New columns, which are set aside: {names}.</source>
        <translation>新增的列，已搁置：{names}。</translation>
    </message>
    <message>
        <source>New columns: {names}.</source>
        <translation>新列：{names}。</translation>
    </message>
    <message>
        <source>New name</source>
        <translation>新名称</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Next difference</source>
        <translation>下一处差异</translation>
    </message>
    <message>
        <source>Next form</source>
        <translation>下一种形式</translation>
    </message>
    <message>
        <source>Next node</source>
        <translation>下一个节点</translation>
    </message>
    <message>
        <source>Next page</source>
        <translation>下一页</translation>
    </message>
    <message>
        <source>No</source>
        <translation>否</translation>
    </message>
    <message>
        <source>No branch of {column} has this value, so the answer is that node&apos;s.</source>
        <translation>{column} 没有对应此取值的分支，所以采用该节点的答案。</translation>
    </message>
    <message>
        <source>No column besides the target is in use, so there is nothing to split on.</source>
        <translation>除目标外没有使用任何列，所以无从分裂。</translation>
    </message>
    <message>
        <source>No column can tell its rows apart.</source>
        <translation>没有哪一列能区分其中的行。</translation>
    </message>
    <message>
        <source>No column gains anything alone, but two in a row may.</source>
        <translation>任何一列单独都没有增益，但连用两列可能会有。</translation>
    </message>
    <message>
        <source>No column is used.</source>
        <translation>未使用任何列。</translation>
    </message>
    <message>
        <source>No column meets C4.5&apos;s conditions for a gain ratio, so the highest gain wins, {figure}.</source>
        <translation>没有列满足 C4.5 使用增益率的条件，因此增益最高者胜出，为 {figure}。</translation>
    </message>
    <message>
        <source>No column suits this step.</source>
        <translation>没有适合此步骤的列。</translation>
    </message>
    <message>
        <source>No column weighs the rows.</source>
        <translation>没有任何列作为行权重。</translation>
    </message>
    <message>
        <source>No formula clearly improves a tree on held-out rows. Formulas tried: {n:,}.</source>
        <translation>没有公式能在留出的行上明显改进决策树。已尝试的公式：{n:,} 个。</translation>
    </message>
    <message>
        <source>No installed font can draw {letters}. Install {font} (on Debian and Ubuntu, {package}) and export again.</source>
        <translation>已安装的字体都无法显示 {letters}。请安装 {font}（在 Debian 和 Ubuntu 上为 {package}）后重新导出。</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>No other column can split these rows.</source>
        <translation>没有别的列能分裂这些行。</translation>
    </message>
    <message>
        <source>No row has a target, so nothing can be scored.</source>
        <translation>没有任何行有目标值，因此无法评分。</translation>
    </message>
    <message>
        <source>No row of {file} has a target.</source>
        <translation>{file} 中没有任何行有目标值。</translation>
    </message>
    <message>
        <source>No row of {file} has one of the tree&apos;s classes.</source>
        <translation>{file} 中没有任何一行属于这棵树的类别。</translation>
    </message>
    <message>
        <source>No row with a target would be set aside for testing.</source>
        <translation>这样不会留出任何带目标值的行用于测试。</translation>
    </message>
    <message>
        <source>No search was run.</source>
        <translation>没有进行搜索。</translation>
    </message>
    <message>
        <source>No section has all of these words.</source>
        <translation>没有同时包含这些词的章节。</translation>
    </message>
    <message>
        <source>No segment moved by more than noise.</source>
        <translation>没有细分群的变化超出噪声。</translation>
    </message>
    <message>
        <source>No split gains as much as Min gain, {gain}.</source>
        <translation>没有哪种分裂能达到最小增益（{gain}）。</translation>
    </message>
    <message>
        <source>No tree</source>
        <translation>没有树</translation>
    </message>
    <message>
        <source>No tree can be grown yet. Check the target and the columns.</source>
        <translation>还无法生成树。请检查目标和各列。</translation>
    </message>
    <message>
        <source>No tree clearly beats always answering with the cheapest class.</source>
        <translation>没有哪棵树明显优于总是预测代价最低的类别。</translation>
    </message>
    <message>
        <source>No tree clearly beats always answering with the majority class.</source>
        <translation>没有哪棵树明显优于总是回答多数类。</translation>
    </message>
    <message>
        <source>No tree clearly beats always answering with the mean.</source>
        <translation>没有哪棵树明显优于总是回答均值。</translation>
    </message>
    <message>
        <source>No tree has fewer training errors. Leaves: {leaves:,}; none with as few errors has fewer than {bound:,}.</source>
        <translation>没有训练错误更少的树。叶节点数：{leaves:,}；错误同样少的树，其叶节点不会少于 {bound:,}。</translation>
    </message>
    <message>
        <source>No verdict: tested on its training rows</source>
        <translation>无结论：测试用的是训练行</translation>
    </message>
    <message>
        <source>Node {step:,} of {count:,}</source>
        <translation>节点 {step:,}/{count:,}</translation>
    </message>
    <message>
        <source>Nodes show</source>
        <translation>节点显示</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>None chosen yet</source>
        <translation>尚未选择</translation>
    </message>
    <message>
        <source>Not proven ({split})</source>
        <translation>未证明（{split}）</translation>
    </message>
    <message>
        <source>Not proven optimal: it is the best tree with the splits that were tried, but not every split was.</source>
        <translation>未证明最优：在尝试过的分裂中它是最佳的树，但并未尝试所有分裂。</translation>
    </message>
    <message>
        <source>Not proven optimal: memory ran out, and this is the best tree found. Try a lower max depth.</source>
        <translation>未证明：这是内存耗尽时找到的最好的树。请试试更小的最大深度。</translation>
    </message>
    <message>
        <source>Not proven optimal: the budget ran out, and this is the best tree found. Try a lower max depth or a higher budget.</source>
        <translation>未证明：这是预算用完时找到的最好的树。请试试更小的最大深度或更高的预算。</translation>
    </message>
    <message>
        <source>Not scored yet</source>
        <translation>尚未评分</translation>
    </message>
    <message>
        <source>Note {number}: {text}</source>
        <translation>注 {number}：{text}</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Number of folds</source>
        <translation>折数</translation>
    </message>
    <message>
        <source>Number of ranges</source>
        <translation>区间数</translation>
    </message>
    <message>
        <source>Number, ranges or classes…</source>
        <translation>数值、区间或类别…</translation>
    </message>
    <message>
        <source>Numbers as CSV</source>
        <translation>数值（CSV）</translation>
    </message>
    <message>
        <source>Number…</source>
        <translation>数值…</translation>
    </message>
    <message>
        <source>Of the columns with at least average gain it has the best ratio, {figure}.</source>
        <translation>在增益不低于平均值的列中，它的增益率最大，为 {figure}。</translation>
    </message>
    <message>
        <source>Of {count} candidates it has the lowest value after looking one level ahead, {figure}.</source>
        <translation>在 {count} 个备选列中，它预分裂的评价值最小，为 {figure}。</translation>
    </message>
    <message>
        <source>Of {count} close columns it gains most with the splits below, {figure}.</source>
        <translation>在 {count} 个接近的列中，连同下一层分裂，它的增益最大，为 {figure}。</translation>
    </message>
    <message>
        <source>On held-out rows</source>
        <translation>在留出行上</translation>
    </message>
    <message>
        <source>On held-out rows, none of the trees that it tried did clearly better than no split.</source>
        <translation>在留出行上，所试的树都没有明显好于不分裂。</translation>
    </message>
    <message>
        <source>On rows that it never saw, “Choose for me” has {score}, with a 95% interval of {low} to {high}.</source>
        <translation>在从未见过的行上，“替我选择”的结果为{score}，95% 区间为 {low} 至 {high}。</translation>
    </message>
    <message>
        <source>On the training rows</source>
        <translation>训练行</translation>
    </message>
    <message>
        <source>On {count:,} held-out rows</source>
        <translation>在 {count:,} 个留出行上</translation>
    </message>
    <message>
        <source>On {count:,} rows of the file</source>
        <translation>在文件的 {count:,} 行上</translation>
    </message>
    <message>
        <source>On {count:,} training rows</source>
        <translation>在 {count:,} 个训练行上</translation>
    </message>
    <message>
        <source>On {method}, which the tree never saw.</source>
        <translation>基于{method}，树从未见过这些行。</translation>
    </message>
    <message>
        <source>One branch for each value of a nominal column, or two groups of values.</source>
        <translation>分类列的每个取值各成一个分支，或把取值分成两组。</translation>
    </message>
    <message>
        <source>One class against the rest, on tested rows. The dashed diagonal is chance.</source>
        <translation>在测试的行上，一个类别对其余类别。对角虚线相当于随机猜测。</translation>
    </message>
    <message>
        <source>One of your edits does not fit the new rows: {reason}.</source>
        <translation>你的一项编辑不适用于新的行：{reason}。</translation>
    </message>
    <message>
        <source>One of your edits is not applied: {reason}.</source>
        <translation>您的一项修改未被应用：{reason}。</translation>
    </message>
    <message>
        <source>One of {names} is needed here.</source>
        <translation>这里需要 {names} 之一。</translation>
    </message>
    <message>
        <source>Only EXTRACT takes FROM, as in EXTRACT(YEAR FROM date).</source>
        <translation>只有 EXTRACT 可带 FROM，例如 EXTRACT(YEAR FROM date)。</translation>
    </message>
    <message>
        <source>Only a column of a few whole numbers can get names such as {text}. Cut {name} into bands, and then name those.</source>
        <translation>只有含少数几个整数的列才能使用{text}这样的名称。请先把{name}划分为区间，再为区间命名。</translation>
    </message>
    <message>
        <source>Only a greedy tree without hand edits can be pruned here.</source>
        <translation>这里只能对未经手动修改的贪心树剪枝。</translation>
    </message>
    <message>
        <source>Only an A4 or Letter page can be portrait or landscape.</source>
        <translation>只有 A4 或 Letter 页面可以选择纵向或横向。</translation>
    </message>
    <message>
        <source>Only cross-validation can be repeated.</source>
        <translation>只有交叉验证可以重复。</translation>
    </message>
    <message>
        <source>Only rows where it is missing</source>
        <translation>只保留此列缺失的行</translation>
    </message>
    <message>
        <source>Only rows where {condition}</source>
        <translation>只保留满足 {condition} 的行</translation>
    </message>
    <message>
        <source>Only rows with at least {value}</source>
        <translation>只保留不小于 {value} 的行</translation>
    </message>
    <message>
        <source>Only rows with at most {value}</source>
        <translation>只保留不大于 {value} 的行</translation>
    </message>
    <message>
        <source>Only rows with {value}</source>
        <translation>只保留值为 {value} 的行</translation>
    </message>
    <message>
        <source>Only some groups of values were tried for {columns}.</source>
        <translation>对 {columns} 只尝试了部分取值分组。</translation>
    </message>
    <message>
        <source>Only the test rows are scored.</source>
        <translation>仅对测试行评分。</translation>
    </message>
    <message>
        <source>Only the {n:,} most useful of the {total:,} columns were paired.</source>
        <translation>只对 {total:,} 列中最有用的 {n:,} 列进行了配对。</translation>
    </message>
    <message>
        <source>Only these rows</source>
        <translation>只保留这些行</translation>
    </message>
    <message>
        <source>Only {n:,} of the {total:,} rows were used.</source>
        <translation>只使用了 {total:,} 行中的 {n:,} 行。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Open &amp;recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>Open a table to test the tree on.</source>
        <translation>请打开一个表来测试这棵树。</translation>
    </message>
    <message>
        <source>Open a table…</source>
        <translation>打开表格…</translation>
    </message>
    <message>
        <source>Open cells that you copied from a spreadsheet.</source>
        <translation>打开从电子表格中复制的单元格。</translation>
    </message>
    <message>
        <source>Open in the Tree tab</source>
        <translation>在“树”标签页中打开</translation>
    </message>
    <message>
        <source>Open its comparison</source>
        <translation>打开它的比较</translation>
    </message>
    <message>
        <source>Opening {name}</source>
        <translation>正在打开 {name}</translation>
    </message>
    <message>
        <source>Optimal</source>
        <translation>最优</translation>
    </message>
    <message>
        <source>Optimal counts wrong classes, so it cannot predict a number.</source>
        <translation>最优搜索统计的是分类错误，因此不能预测数值。</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>Or try a sample</source>
        <translation>或试试示例</translation>
    </message>
    <message>
        <source>Or type a condition, such as region = &apos;EU&apos; AND age &gt;= 18</source>
        <translation>或输入条件，例如 地区 = &apos;华东&apos; AND 年龄 &gt;= 18</translation>
    </message>
    <message>
        <source>Order of the file</source>
        <translation>文件中的顺序</translation>
    </message>
    <message>
        <source>Order of {name}</source>
        <translation>{name} 的顺序</translation>
    </message>
    <message>
        <source>Order the classes</source>
        <translation>排列类别</translation>
    </message>
    <message>
        <source>Order the classes…</source>
        <translation>排列类别…</translation>
    </message>
    <message>
        <source>Order the values…</source>
        <translation>排列取值…</translation>
    </message>
    <message>
        <source>Order…</source>
        <translation>排序…</translation>
    </message>
    <message>
        <source>Orientation</source>
        <translation>纸张方向</translation>
    </message>
    <message>
        <source>Other candidates: {names}.</source>
        <translation>其他候选：{names}。</translation>
    </message>
    <message>
        <source>Other guesses</source>
        <translation>其他猜测</translation>
    </message>
    <message>
        <source>Other likely leaks: {names}.</source>
        <translation>其他可能的泄漏：{names}。</translation>
    </message>
    <message>
        <source>Other roles</source>
        <translation>其他角色</translation>
    </message>
    <message>
        <source>Otherwise it is grown again from the new rows, with your settings and edits.</source>
        <translation>否则将按你的设置和编辑，用新的行重新生成。</translation>
    </message>
    <message>
        <source>Over {count:,} tables, by {metric}: Friedman&apos;s χ² = {statistic:.2f}, {p}.</source>
        <translation>在 {count:,} 张表上，按{metric}：Friedman χ² = {statistic:.2f}，{p}。</translation>
    </message>
    <message>
        <source>Overall, {subject} went from {before} to {after}, which could be noise.</source>
        <translation>总体上，{subject} 从 {before} 变为 {after}，可能只是噪声。</translation>
    </message>
    <message>
        <source>Overall, {subject} went from {before} to {after}, which is more than noise.</source>
        <translation>总体上，{subject} 从 {before} 变为 {after}，超出了噪声。</translation>
    </message>
    <message>
        <source>Overwrite</source>
        <translation>覆盖</translation>
    </message>
    <message>
        <source>PDF document</source>
        <translation>PDF 文档</translation>
    </message>
    <message>
        <source>PNG picture</source>
        <translation>PNG 图片</translation>
    </message>
    <message>
        <source>Pad short &amp;rows</source>
        <translation>补齐短行(&amp;R)</translation>
    </message>
    <message>
        <source>Page {number} of {count}</source>
        <translation>第 {number} 页，共 {count} 页</translation>
    </message>
    <message>
        <source>Pair</source>
        <translation>配对</translation>
    </message>
    <message>
        <source>Part {number}, continued:</source>
        <translation>第 {number} 部分（续）：</translation>
    </message>
    <message>
        <source>Part {number}:</source>
        <translation>第 {number} 部分：</translation>
    </message>
    <message>
        <source>Paste cells</source>
        <translation>粘贴单元格</translation>
    </message>
    <message>
        <source>Pasted table</source>
        <translation>粘贴的表格</translation>
    </message>
    <message>
        <source>Path to the selected node</source>
        <translation>通往所选节点的路径</translation>
    </message>
    <message>
        <source>Penalty for choosing a threshold</source>
        <translation>选择阈值的惩罚</translation>
    </message>
    <message>
        <source>Percentages</source>
        <translation>百分比</translation>
    </message>
    <message>
        <source>Pessimistic</source>
        <translation>悲观剪枝</translation>
    </message>
    <message>
        <source>Pick a column</source>
        <translation>选择一列</translation>
    </message>
    <message>
        <source>Pick a column above, or type any condition below.</source>
        <translation>在上方选择一列，或在下方输入任意条件。</translation>
    </message>
    <message>
        <source>Pick the rows to test on.</source>
        <translation>请选择用于测试的行。</translation>
    </message>
    <message>
        <source>Picked among the best bred trees of each size (leaves: {leaves:,}; training errors: {errors:,}). It is not proven optimal.</source>
        <translation>从各规模的最佳进化树中选出（叶数：{leaves:,}；训练错误：{errors:,}）。未证明最优。</translation>
    </message>
    <message>
        <source>Play or pause</source>
        <translation>播放或暂停</translation>
    </message>
    <message>
        <source>Popcount</source>
        <translation>置位数</translation>
    </message>
    <message>
        <source>Popcounts are rows of the table, but the arithmetic adds up their counts w.</source>
        <translation>置位数是表中的行数，而演算累加的是各行的频数 w。</translation>
    </message>
    <message>
        <source>Popcounts are rows, but the arithmetic adds up their weights w.</source>
        <translation>置位数是行数，而演算累加的是各行的权重 w。</translation>
    </message>
    <message>
        <source>Portrait</source>
        <translation>纵向</translation>
    </message>
    <message>
        <source>Precision {share}: {count:,.0f} false alarms</source>
        <translation>精确率 {share}：误报 {count:,.0f} 个</translation>
    </message>
    <message>
        <source>Predict</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>Predict a number: how far the disease goes in a year. 442 patients.</source>
        <translation>预测数值：一年后的病情进展。442 名患者。</translation>
    </message>
    <message>
        <source>Predict it as a number, as ranges or as classes</source>
        <translation>将其作为数值、区间或类别来预测</translation>
    </message>
    <message>
        <source>Predict this column</source>
        <translation>预测此列</translation>
    </message>
    <message>
        <source>Predict “{name}” from a probability of</source>
        <translation>概率达到此值即预测“{name}”</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>预测值</translation>
    </message>
    <message>
        <source>Predicted against actual</source>
        <translation>预测值与实际值</translation>
    </message>
    <message>
        <source>Predicted rightly</source>
        <translation>预测正确</translation>
    </message>
    <message>
        <source>Predicted wrongly</source>
        <translation>预测错误</translation>
    </message>
    <message>
        <source>Predicting</source>
        <translation>正在预测</translation>
    </message>
    <message>
        <source>Predicting “{name}” for “{name}” is no mistake, so it has no cost.</source>
        <translation>把“{name}”预测为“{name}”不是错误，因此没有代价。</translation>
    </message>
    <message>
        <source>Predictions</source>
        <translation>预测结果</translation>
    </message>
    <message>
        <source>Predicts {name}</source>
        <translation>预测为 {name}</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Previous difference</source>
        <translation>上一处差异</translation>
    </message>
    <message>
        <source>Previous node</source>
        <translation>上一个节点</translation>
    </message>
    <message>
        <source>Previous page</source>
        <translation>上一页</translation>
    </message>
    <message>
        <source>Prior, %</source>
        <translation>先验（%）</translation>
    </message>
    <message>
        <source>Priors: {priors}. Rates and probabilities are still those of the table.</source>
        <translation>先验：{priors}。比率和概率仍是本表中的值。</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Proven ({split})</source>
        <translation>已证明（{split}）</translation>
    </message>
    <message>
        <source>Proven optimal: within these limits, no tree has fewer training errors, or as few with fewer leaves.</source>
        <translation>已证明最优：在这些限制下，没有哪棵树的训练错误更少，或错误相同而叶节点更少。</translation>
    </message>
    <message>
        <source>Prune</source>
        <translation>剪枝</translation>
    </message>
    <message>
        <source>Prune here</source>
        <translation>在此剪枝</translation>
    </message>
    <message>
        <source>Pruned, unlike the others: {names}. “Limits for all” makes them alike.</source>
        <translation>与其他树不同，这些树已剪枝：{names}。可用“统一限制”使其一致。</translation>
    </message>
    <message>
        <source>Pruning</source>
        <translation>剪枝</translation>
    </message>
    <message>
        <source>Pruning curve</source>
        <translation>剪枝曲线</translation>
    </message>
    <message>
        <source>Pruning cut</source>
        <translation>剪枝位置</translation>
    </message>
    <message>
        <source>Pruning removed the branches below it.</source>
        <translation>剪枝去掉了它下面的分支。</translation>
    </message>
    <message>
        <source>Put the picture on the clipboard, as a bitmap.</source>
        <translation>把图片以位图形式放入剪贴板。</translation>
    </message>
    <message>
        <source>Python function</source>
        <translation>Python 函数</translation>
    </message>
    <message>
        <source>Qt and PySide6 (under the LGPL, version 3), NumPy, pandas, Numba and pyqtgraph.</source>
        <translation>Qt 和 PySide6（依 LGPL 第 3 版）、NumPy、pandas、Numba 和 pyqtgraph。</translation>
    </message>
    <message>
        <source>RMSE</source>
        <translation>RMSE</translation>
    </message>
    <message>
        <source>ROC curves</source>
        <translation>ROC 曲线</translation>
    </message>
    <message>
        <source>ROC curves for the class {name}</source>
        <translation>类别 {name} 的 ROC 曲线</translation>
    </message>
    <message>
        <source>ROC for the class</source>
        <translation>ROC 的正例类别</translation>
    </message>
    <message>
        <source>Ranges need fit(X, y, calibrate=True), with at least 19 rows.</source>
        <translation>预测区间需要 fit(X, y, calibrate=True)，且至少有 19 行。</translation>
    </message>
    <message>
        <source>Ranges…</source>
        <translation>区间…</translation>
    </message>
    <message>
        <source>Rank a saved tree&apos;s leaves by their rate or mean.</source>
        <translation>按比率或均值为已保存的树的叶子排序。</translation>
    </message>
    <message>
        <source>Rank by</source>
        <translation>排名依据</translation>
    </message>
    <message>
        <source>Rank by {metric} to see it</source>
        <translation>按{metric}排名即可查看</translation>
    </message>
    <message>
        <source>Ranks need two strategies, and two tables with this score.</source>
        <translation>排名需要两种策略，以及两张有此得分的表。</translation>
    </message>
    <message>
        <source>Rate</source>
        <translation>比率</translation>
    </message>
    <message>
        <source>Rate before</source>
        <translation>之前的比率</translation>
    </message>
    <message>
        <source>Rate now</source>
        <translation>现在的比率</translation>
    </message>
    <message>
        <source>Re&amp;code values…</source>
        <translation>重新编码(&amp;C)…</translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation>重新载入(&amp;L)</translation>
    </message>
    <message>
        <source>Re&amp;name columns…</source>
        <translation>重命名列(&amp;N)…</translation>
    </message>
    <message>
        <source>Read as categories</source>
        <translation>按分类值读取</translation>
    </message>
    <message>
        <source>Read as dates</source>
        <translation>按日期读取</translation>
    </message>
    <message>
        <source>Read as numbers</source>
        <translation>按数值读取</translation>
    </message>
    <message>
        <source>Read as ordered categories</source>
        <translation>读作有序类别</translation>
    </message>
    <message>
        <source>Read as ordered categories: {columns}.</source>
        <translation>读作有序类别的列：{columns}。</translation>
    </message>
    <message>
        <source>Read as times</source>
        <translation>读作时间</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>正在读取</translation>
    </message>
    <message>
        <source>Reading the columns</source>
        <translation>正在读取各列</translation>
    </message>
    <message>
        <source>Reading the table</source>
        <translation>正在读取表格</translation>
    </message>
    <message>
        <source>Reading the tree</source>
        <translation>正在读取树</translation>
    </message>
    <message>
        <source>Recall {share}: finds {found:,.0f} of {actual:,.0f} “{name}”</source>
        <translation>召回率 {share}：{actual:,.0f} 个“{name}”中找出 {found:,.0f} 个</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Recode values…</source>
        <translation>重新编码…</translation>
    </message>
    <message>
        <source>Recode {column}: {changes}</source>
        <translation>重新编码 {column}：{changes}</translation>
    </message>
    <message>
        <source>Recode {name}</source>
        <translation>重新编码 {name}</translation>
    </message>
    <message>
        <source>Recover it</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Recovered work</source>
        <translation>恢复的工作</translation>
    </message>
    <message>
        <source>Reduced error</source>
        <translation>降低错误</translation>
    </message>
    <message>
        <source>Regroup values</source>
        <translation>取值重新分组</translation>
    </message>
    <message>
        <source>Regroup values…</source>
        <translation>取值重新分组…</translation>
    </message>
    <message>
        <source>Regroup…</source>
        <translation>重新分组…</translation>
    </message>
    <message>
        <source>Regrow from here with</source>
        <translation>从这里换策略重新生成</translation>
    </message>
    <message>
        <source>Regrow with {strategy}</source>
        <translation>用 {strategy} 重新生成</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Remove all</source>
        <translation>全部移除</translation>
    </message>
    <message>
        <source>Remove the filter</source>
        <translation>移除筛选</translation>
    </message>
    <message>
        <source>Remove the selected step</source>
        <translation>移除所选步骤</translation>
    </message>
    <message>
        <source>Remove this edit</source>
        <translation>移除这项修改</translation>
    </message>
    <message>
        <source>Remove this node&apos;s edit</source>
        <translation>移除此节点的修改</translation>
    </message>
    <message>
        <source>Rename a tree</source>
        <translation>重命名树</translation>
    </message>
    <message>
        <source>Rename columns</source>
        <translation>重命名列</translation>
    </message>
    <message>
        <source>Rename {column} to {name}</source>
        <translation>把 {column} 改名为 {name}</translation>
    </message>
    <message>
        <source>Rename, copy, open or remove this tree</source>
        <translation>重命名、复制、打开或移除这棵树</translation>
    </message>
    <message>
        <source>Rename, recode or filter the selected column, or change its role</source>
        <translation>重命名、重新编码或筛选所选列，或更改其角色</translation>
    </message>
    <message>
        <source>Renamed from {name}.</source>
        <translation>原名为{name}。</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Repeats</source>
        <translation>重复次数</translation>
    </message>
    <message>
        <source>Replace &amp;data…</source>
        <translation>替换数据(&amp;D)…</translation>
    </message>
    <message>
        <source>Replace data</source>
        <translation>替换数据</translation>
    </message>
    <message>
        <source>Replace data…</source>
        <translation>替换数据…</translation>
    </message>
    <message>
        <source>Rescaled E</source>
        <translation>归一化的 E</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Right panel</source>
        <translation>右侧面板</translation>
    </message>
    <message>
        <source>Rival columns</source>
        <translation>竞争的列</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Row {number:,}: {cells}</source>
        <translation>第 {number:,} 行：{cells}</translation>
    </message>
    <message>
        <source>Row {row:,} in the whole table&apos;s tree: {rule}</source>
        <translation>第 {row:,} 行在整个表格的树中：{rule}</translation>
    </message>
    <message>
        <source>Row {row} has no weight in {name}. Give it a number, or 0 to skip it.</source>
        <translation>第 {row} 行在 {name} 中没有权重。请填写一个数字，或填 0 以跳过该行。</translation>
    </message>
    <message>
        <source>Row {row} has {number:g} in “{name}”. A target can be at most ±{limit:g}.</source>
        <translation>第 {row} 行在“{name}”中为 {number:g}。目标值不能超过 ±{limit:g}。</translation>
    </message>
    <message>
        <source>Row {row} has {weight:g} in {name}, but counts are whole numbers.</source>
        <translation>第 {row} 行在 {name} 中为 {weight:g}，但频数必须是整数。</translation>
    </message>
    <message>
        <source>Row {row} has {weight:g} in {name}, but weights go from 0 to 1e100.</source>
        <translation>第 {row} 行在 {name} 中为 {weight:g}，但权重须在 0 到 1e100 之间。</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>Rows and segments</source>
        <translation>行与细分群</translation>
    </message>
    <message>
        <source>Rows are counted as they are; all other figures use their weights.</source>
        <translation>行数按实际行计；其他数字都按权重计算。</translation>
    </message>
    <message>
        <source>Rows at a leaf, f(i)</source>
        <translation>到达叶节点的行 f(i)</translation>
    </message>
    <message>
        <source>Rows finished by each depth</source>
        <translation>各深度已完成分类的行</translation>
    </message>
    <message>
        <source>Rows finished by each depth, ROC and column importance</source>
        <translation>各深度已完成的行、ROC 和列重要性</translation>
    </message>
    <message>
        <source>Rows in which every cell is empty are left out: {n:,}.</source>
        <translation>已略去所有单元格都为空的行：{n:,}。</translation>
    </message>
    <message>
        <source>Rows left out: {count:,}. A side shows finite numbers, or its {most} commonest values.</source>
        <translation>有 {count:,} 行未显示。每条轴只显示有限的数，或最常见的 {most} 个取值。</translation>
    </message>
    <message>
        <source>Rows of the table</source>
        <translation>表格的行</translation>
    </message>
    <message>
        <source>Rows of the test file that are also training rows are left out: {count:,}.</source>
        <translation>测试文件中同时属于训练数据的行已略去：{count:,}。</translation>
    </message>
    <message>
        <source>Rows of the test file whose target is missing or new are left out: {count:,}.</source>
        <translation>测试文件中目标缺失或未见过的行已略去：{count:,}。</translation>
    </message>
    <message>
        <source>Rows picked at random</source>
        <translation>随机抽取的行</translation>
    </message>
    <message>
        <source>Rows predicted: {n:,}. Flagged: {flagged:,}.</source>
        <translation>已预测 {n:,} 行，其中 {flagged:,} 行带有标记。</translation>
    </message>
    <message>
        <source>Rows that match no branch are in no segment: {count:,}.</source>
        <translation>不匹配任何分支的行不属于任何细分群：{count:,}。</translation>
    </message>
    <message>
        <source>Rows that repeat the header are left out: {n:,}.</source>
        <translation>已略去重复表头的行：{n:,}。</translation>
    </message>
    <message>
        <source>Rows that share its value are never divided between training and testing.</source>
        <translation>取值相同的行不会被分到训练和测试两边。</translation>
    </message>
    <message>
        <source>Rows that the table had already are left out of these figures: {count:,}.</source>
        <translation>表格中原有的行未计入这些数字：{count:,}。</translation>
    </message>
    <message>
        <source>Rows that the tree is grown on</source>
        <translation>用于生成树的行数</translation>
    </message>
    <message>
        <source>Rows to predict</source>
        <translation>要预测的行</translation>
    </message>
    <message>
        <source>Rows whose class the tree does not know are not scored: {n:,}.</source>
        <translation>类别不为这棵树所知的行不参与评分：{n:,}。</translation>
    </message>
    <message>
        <source>Rows with the same {column} are never divided between training and testing.</source>
        <translation>{column} 相同的行不会被分到训练和测试两边。</translation>
    </message>
    <message>
        <source>Rows without a class are left out: {n:,}.</source>
        <translation>已略去没有类别的行：{n:,}。</translation>
    </message>
    <message>
        <source>Rows without a target are left out: {n:,}.</source>
        <translation>没有目标值的行已被排除：{n:,} 行。</translation>
    </message>
    <message>
        <source>Rules</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Rules as text</source>
        <translation>规则（文本）</translation>
    </message>
    <message>
        <source>Running the study</source>
        <translation>正在进行多表研究</translation>
    </message>
    <message>
        <source>R²</source>
        <translation>R²</translation>
    </message>
    <message>
        <source>S&amp;kip rows</source>
        <translation>跳过行数(&amp;K)</translation>
    </message>
    <message>
        <source>SQL query</source>
        <translation>SQL 查询</translation>
    </message>
    <message>
        <source>SVG drawing</source>
        <translation>SVG 矢量图</translation>
    </message>
    <message>
        <source>Sa&amp;mples</source>
        <translation>示例(&amp;M)</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save predictions</source>
        <translation>保存预测结果</translation>
    </message>
    <message>
        <source>Save project</source>
        <translation>保存项目</translation>
    </message>
    <message>
        <source>Save project &amp;as…</source>
        <translation>项目另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>Save the segments…</source>
        <translation>保存细分群…</translation>
    </message>
    <message>
        <source>Save their rows…</source>
        <translation>保存其中的行…</translation>
    </message>
    <message>
        <source>Save under another name…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Save your work on {name} as a project?</source>
        <translation>要把您对 {name} 所做的工作保存为项目吗？</translation>
    </message>
    <message>
        <source>Saved &amp;tree…</source>
        <translation>已保存的树(&amp;T)…</translation>
    </message>
    <message>
        <source>Saved tree</source>
        <translation>已保存的树</translation>
    </message>
    <message>
        <source>Saved {name}.</source>
        <translation>已保存 {name}。</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Saving</source>
        <translation>正在保存</translation>
    </message>
    <message>
        <source>Saving the table</source>
        <translation>正在保存表格</translation>
    </message>
    <message>
        <source>Saving {name}</source>
        <translation>正在保存 {name}</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>得分</translation>
    </message>
    <message>
        <source>Score against size</source>
        <translation>得分与规模</translation>
    </message>
    <message>
        <source>Score on rows that the tree was not grown on</source>
        <translation>在未参与生成树的行上的得分</translation>
    </message>
    <message>
        <source>Score: {score}.</source>
        <translation>得分：{score}。</translation>
    </message>
    <message>
        <source>Scoreboard</source>
        <translation>得分表</translation>
    </message>
    <message>
        <source>Scoreboard as CSV…</source>
        <translation>得分表（CSV）…</translation>
    </message>
    <message>
        <source>Scores</source>
        <translation>得分</translation>
    </message>
    <message>
        <source>Scores as CSV, Excel or LaTeX…</source>
        <translation>得分另存为 CSV、Excel 或 LaTeX…</translation>
    </message>
    <message>
        <source>Scores of each table and strategy</source>
        <translation>每张表与每种策略的得分</translation>
    </message>
    <message>
        <source>Se&amp;parator</source>
        <translation>分隔符(&amp;P)</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Search the manual</source>
        <translation>搜索手册</translation>
    </message>
    <message>
        <source>Searching for the best tree</source>
        <translation>正在搜索最优树</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>Seed of the shuffle</source>
        <translation>打乱顺序的随机种子</translation>
    </message>
    <message>
        <source>Segment {number}</source>
        <translation>细分群 {number}</translation>
    </message>
    <message>
        <source>Segments</source>
        <translation>细分群</translation>
    </message>
    <message>
        <source>Segments that moved by more than noise: {count:,} of {total:,}.</source>
        <translation>变化超出噪声的细分群：{total:,} 个中的 {count:,} 个。</translation>
    </message>
    <message>
        <source>Select its node</source>
        <translation>选中其节点</translation>
    </message>
    <message>
        <source>Select values of {name}, with Ctrl or Shift for several.</source>
        <translation>选择 {name} 的取值；按住 Ctrl 或 Shift 可多选。</translation>
    </message>
    <message>
        <source>Selected: the panels act on this tree.</source>
        <translation>已选中：各面板作用于这棵树。</translation>
    </message>
    <message>
        <source>Selected: {segments}</source>
        <translation>已选：{segments}</translation>
    </message>
    <message>
        <source>Set aside</source>
        <translation>留出</translation>
    </message>
    <message>
        <source>Set aside: {columns}.</source>
        <translation>已搁置：{columns}。</translation>
    </message>
    <message>
        <source>Set aside: {reason}.</source>
        <translation>已搁置：{reason}。</translation>
    </message>
    <message>
        <source>Set it aside</source>
        <translation>搁置此列</translation>
    </message>
    <message>
        <source>Set the limits and the pruning of every tree at once.</source>
        <translation>一次设置所有树的限制和剪枝。</translation>
    </message>
    <message>
        <source>Set the threshold</source>
        <translation>设置阈值</translation>
    </message>
    <message>
        <source>Set the threshold…</source>
        <translation>设置阈值…</translation>
    </message>
    <message>
        <source>Set values, and see their path</source>
        <translation>设定取值，查看其路径</translation>
    </message>
    <message>
        <source>Set {rows} aside. The tree is tested on them, and never sees them.</source>
        <translation>留出{rows}。树在这些行上接受测试，且从不会看到它们。</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置项</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Several leaves</source>
        <translation>多个叶节点</translation>
    </message>
    <message>
        <source>Several leaves, and none of the rows shown.</source>
        <translation>含多个叶节点，图中没有行落在这里。</translation>
    </message>
    <message>
        <source>Several leaves. Of the rows shown here, {some:,} of {count:,} reach this one: {rule}</source>
        <translation>含多个叶节点。这里显示的 {count:,} 行中有 {some:,} 行到达此叶节点：{rule}</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Share of rows, from the top segment down</source>
        <translation>行的占比（从首个细分群起）</translation>
    </message>
    <message>
        <source>Share of the rows</source>
        <translation>行的占比</translation>
    </message>
    <message>
        <source>Share of the rows held out</source>
        <translation>留出的行所占比例</translation>
    </message>
    <message>
        <source>Share of the weight</source>
        <translation>权重占比</translation>
    </message>
    <message>
        <source>Share of weight, from the top segment down</source>
        <translation>权重的占比（从首个细分群起）</translation>
    </message>
    <message>
        <source>Sheet {name} is read, one of {n}.</source>
        <translation>共 {n} 个工作表，读取的是 {name}。</translation>
    </message>
    <message>
        <source>Sheet {name} reaches to {cell} but is nearly empty. Delete the cells that lie far from the table.</source>
        <translation>工作表 {name} 延伸到 {cell}，但几乎是空的。请删除远处的单元格。</translation>
    </message>
    <message>
        <source>Sheet {name} reaches to {cell}, past the limit of {limit:,} cells.</source>
        <translation>工作表 {name} 延伸到 {cell}，超过了 {limit:,} 个单元格的上限。</translation>
    </message>
    <message>
        <source>Short rows are filled with missing cells: {n:,}.</source>
        <translation>已用缺失值补齐过短的行：{n:,}。</translation>
    </message>
    <message>
        <source>Show all rows</source>
        <translation>显示全部行</translation>
    </message>
    <message>
        <source>Show how a file is read: each column&apos;s kind and role.</source>
        <translation>显示文件的读取结果：每列的类型和角色。</translation>
    </message>
    <message>
        <source>Show the &amp;whole tree</source>
        <translation>显示整棵树(&amp;W)</translation>
    </message>
    <message>
        <source>Show the whole tree</source>
        <translation>显示整棵树</translation>
    </message>
    <message>
        <source>Simplified Chinese (GBK)</source>
        <translation>简体中文（GBK）</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Size before</source>
        <translation>之前的规模</translation>
    </message>
    <message>
        <source>Size now</source>
        <translation>现在的规模</translation>
    </message>
    <message>
        <source>Slide, 16:9</source>
        <translation>幻灯片，16:9</translation>
    </message>
    <message>
        <source>Slow strategies get fewer repeats. Two trees are tested on the folds that both have.</source>
        <translation>较慢的策略重复次数较少。两棵树在它们共有的折上进行检验。</translation>
    </message>
    <message>
        <source>So the root moves from 纹理 to 脐部, as in the paper. Why sets the two choices side by side. Compare the sizes of the trees that follow from them.</source>
        <translation>于是根从纹理变为脐部，与论文一致。右侧并排显示两种选择。请比较由此长出的两棵树的大小。</translation>
    </message>
    <message>
        <source>Some folds test no row of these rare classes: {classes}.</source>
        <translation>有些折的测试行中没有这些罕见类别：{classes}。</translation>
    </message>
    <message>
        <source>Something went wrong inside GranApp.</source>
        <translation>GranApp 内部出错了。</translation>
    </message>
    <message>
        <source>Sort</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>Sort ascending</source>
        <translation>升序排列</translation>
    </message>
    <message>
        <source>Sort descending</source>
        <translation>降序排列</translation>
    </message>
    <message>
        <source>Sorting</source>
        <translation>正在排序</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>Split info</source>
        <translation>分裂信息</translation>
    </message>
    <message>
        <source>Split on</source>
        <translation>选择分裂列</translation>
    </message>
    <message>
        <source>Split on it</source>
        <translation>按此列分裂</translation>
    </message>
    <message>
        <source>Split on {name}</source>
        <translation>按 {name} 分裂</translation>
    </message>
    <message>
        <source>Split on…</source>
        <translation>选择分裂列…</translation>
    </message>
    <message>
        <source>Split the node on this column, as shown here.</source>
        <translation>按此处所示，用这一列分裂该节点。</translation>
    </message>
    <message>
        <source>Splits</source>
        <translation>分裂方式</translation>
    </message>
    <message>
        <source>Splits on it</source>
        <translation>分裂次数</translation>
    </message>
    <message>
        <source>Splits on the column that lowers the squared error most.</source>
        <translation>按使平方误差下降最多的列分裂。</translation>
    </message>
    <message>
        <source>Splits on the column with the highest information gain.</source>
        <translation>按信息增益最大的列分裂。</translation>
    </message>
    <message>
        <source>Splits on {name}</source>
        <translation>按 {name} 分裂</translation>
    </message>
    <message>
        <source>Spread</source>
        <translation>离散程度</translation>
    </message>
    <message>
        <source>Squared error left (%)</source>
        <translation>剩余平方误差（%）</translation>
    </message>
    <message>
        <source>Squared error on rows that were held out during the search. A tree without splits has 100%.</source>
        <translation>搜索期间留出行上的平方误差。不分裂的树为 100%。</translation>
    </message>
    <message>
        <source>St&amp;eer the selected node</source>
        <translation>干预所选节点(&amp;E)</translation>
    </message>
    <message>
        <source>Stability</source>
        <translation>稳定性</translation>
    </message>
    <message>
        <source>Standard deviation</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>Standard deviation: {spread}</source>
        <translation>标准差：{spread}</translation>
    </message>
    <message>
        <source>Start typing a column&apos;s name, and pick it from the list.</source>
        <translation>输入列名的开头，然后从列表中选择。</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在开始…</translation>
    </message>
    <message>
        <source>Steer</source>
        <translation>干预</translation>
    </message>
    <message>
        <source>Step through</source>
        <translation>逐步演示</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Stop, and keep the best tree so far.</source>
        <translation>停止，并保留目前最好的树。</translation>
    </message>
    <message>
        <source>Strategies</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>Strategies side by side, with cross-validated scores</source>
        <translation>并排比较各策略，附交叉验证得分</translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>Stray quotes are read as part of their cells, starting in line {line}.</source>
        <translation>多余的引号按单元格内容读取，从第 {line} 行开始。</translation>
    </message>
    <message>
        <source>Stronger colour is more bits set. At the right is the popcount of all rows.</source>
        <translation>颜色越深，置位越多。右侧是全部行的置位数。</translation>
    </message>
    <message>
        <source>Stronger colour is more bits set. Zoom in for single bits; point to see a row.</source>
        <translation>颜色越浓，置 1 的位越多。放大可看到单个位；指向可查看对应的行。</translation>
    </message>
    <message>
        <source>Study of many tables</source>
        <translation>多表研究</translation>
    </message>
    <message>
        <source>Su&amp;ggest formulas…</source>
        <translation>推荐公式(&amp;G)…</translation>
    </message>
    <message>
        <source>Such as debt / income, or IF(age &gt;= 18, &apos;adult&apos;, &apos;child&apos;)</source>
        <translation>例如 负债 / 收入，或 IF(年龄 &gt;= 18, &apos;成人&apos;, &apos;儿童&apos;)</translation>
    </message>
    <message>
        <source>Suggest formulas of two columns that improve a tree.</source>
        <translation>推荐由两列构成、能改进决策树的公式。</translation>
    </message>
    <message>
        <source>Suggest formulas…</source>
        <translation>推荐公式…</translation>
    </message>
    <message>
        <source>Suggested formulas</source>
        <translation>推荐的公式</translation>
    </message>
    <message>
        <source>T&amp;heme</source>
        <translation>主题(&amp;H)</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Tables, trees and projects</source>
        <translation>表格、树和项目</translation>
    </message>
    <message>
        <source>Take the simplest tree within one standard error of the best score.</source>
        <translation>在与最佳得分相差一个标准误以内的树中，选最简单的一棵。</translation>
    </message>
    <message>
        <source>Takes the best tree that was found with at most this many leaves.</source>
        <translation>取叶数不超过此值的最佳树。</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Test by</source>
        <translation>测试方法</translation>
    </message>
    <message>
        <source>Test file</source>
        <translation>测试文件</translation>
    </message>
    <message>
        <source>Test file…</source>
        <translation>测试文件…</translation>
    </message>
    <message>
        <source>Test on another share, or by a column or a date</source>
        <translation>用其他比例，或按列或日期选择测试行</translation>
    </message>
    <message>
        <source>Test rows</source>
        <translation>测试行</translation>
    </message>
    <message>
        <source>Test rows are used only to score the tree. Set them aside before you edit the tree, and its score stays fair whatever you do to it.</source>
        <translation>测试行只用于给树评分。在编辑树之前留出它们，无论您如何修改，得分都保持公正。</translation>
    </message>
    <message>
        <source>Test rows that duplicate training rows are left out: {count:,}.</source>
        <translation>与训练行重复的测试行已排除：{count:,}。</translation>
    </message>
    <message>
        <source>Test rows: {count:,}</source>
        <translation>测试行：{count:,}</translation>
    </message>
    <message>
        <source>Test rows: {rows}.</source>
        <translation>测试行：{rows}。</translation>
    </message>
    <message>
        <source>Tested by: {method}.</source>
        <translation>测试方法：{method}。</translation>
    </message>
    <message>
        <source>Tested rows</source>
        <translation>测试的行</translation>
    </message>
    <message>
        <source>Testing needs two rows with a target: one to grow on, one to test.</source>
        <translation>测试至少需要两行有目标值的数据：一行用于生成，一行用于测试。</translation>
    </message>
    <message>
        <source>Testing the tree</source>
        <translation>正在测试这棵树</translation>
    </message>
    <message>
        <source>Thai</source>
        <translation>泰文</translation>
    </message>
    <message>
        <source>That captures {captured} of all with {subject}, a lift of {lift}.</source>
        <translation>捕获了全部 {subject} 中的 {captured}，提升度为 {lift}。</translation>
    </message>
    <message>
        <source>That captures {captured} of the total {subject}, a lift of {lift}.</source>
        <translation>捕获了 {subject} 总量的 {captured}，提升度为 {lift}。</translation>
    </message>
    <message>
        <source>That is no estimate for new rows.</source>
        <translation>这不能用来估计在新数据上的表现。</translation>
    </message>
    <message>
        <source>That would set every row aside, and leave none to grow a tree on.</source>
        <translation>这样会留出所有行，没有行可用于生成树。</translation>
    </message>
    <message>
        <source>The &amp;open table</source>
        <translation>当前表(&amp;O)</translation>
    </message>
    <message>
        <source>The ARFF file declares no attributes.</source>
        <translation>该 ARFF 文件没有声明任何属性。</translation>
    </message>
    <message>
        <source>The ARFF file has no @data line. Is it cut short?</source>
        <translation>该 ARFF 文件没有 @data 行。文件是否不完整？</translation>
    </message>
    <message>
        <source>The Chinese text is model-translated.</source>
        <translatorcomment>This whole file is model-translated.</translatorcomment>
        <translation>中文文本由模型翻译。</translation>
    </message>
    <message>
        <source>The E of each column in each branch</source>
        <translation>每个分支中各列的 E</translation>
    </message>
    <message>
        <source>The Parquet file is cut short: its footer is missing.</source>
        <translation>该 Parquet 文件不完整：缺少文件尾。</translation>
    </message>
    <message>
        <source>The Parquet file is damaged or cut short ({cause}).</source>
        <translation>该 Parquet 文件已损坏或不完整（{cause}）。</translation>
    </message>
    <message>
        <source>The archive holds several files ({names}). Unpack it and open one.</source>
        <translation>压缩包中有多个文件（{names}）。请解压后打开其中一个。</translation>
    </message>
    <message>
        <source>The area under the ROC curve, averaged over the classes. 0.5 is chance.</source>
        <translation>ROC 曲线下的面积，对各类别取平均。0.5 相当于随机猜测。</translation>
    </message>
    <message>
        <source>The bars count the {rows} at this node that Auto grew the tree on.</source>
        <translation>条形依据的是此处“自动”用于生长的 {rows}。</translation>
    </message>
    <message>
        <source>The bars show plain information gain, for comparison.</source>
        <translation>条形显示的是普通的信息增益，供比较。</translation>
    </message>
    <message>
        <source>The bars show the plain fall in variance, for comparison.</source>
        <translation>条形显示的是普通的方差下降量，仅供比较。</translation>
    </message>
    <message>
        <source>The baseline always answers with the majority class.</source>
        <translation>基线总是回答多数类。</translation>
    </message>
    <message>
        <source>The baseline always answers with the mean.</source>
        <translation>基线总是回答均值。</translation>
    </message>
    <message>
        <source>The baseline always answers {name}, the constant answer that costs least.</source>
        <translation>基线总是预测 {name}，这是代价最低的固定答案。</translation>
    </message>
    <message>
        <source>The best tree found of each size.</source>
        <translation>每种规模下找到的最好的树。</translation>
    </message>
    <message>
        <source>The best tree found of its size</source>
        <translation>该大小下找到的最佳树</translation>
    </message>
    <message>
        <source>The best tree so far, and its errors on the training rows.</source>
        <translation>目前最好的树，及其在训练行上的错误。</translation>
    </message>
    <message>
        <source>The best tree so far; the search has not finished.</source>
        <translation>目前最好的树；搜索尚未完成。</translation>
    </message>
    <message>
        <source>The bottom one is “{rule}”: {figures}.</source>
        <translation>排在末位的是“{rule}”：{figures}。</translation>
    </message>
    <message>
        <source>The calculation adds up the rows&apos; weights w, scaled to a mean of 1.</source>
        <translation>演算中累加的是各行的权重 w（已缩放为均值 1）。</translation>
    </message>
    <message>
        <source>The calculation leaves out {rows} that were held back for pruning.</source>
        <translation>计算过程不含剪枝所留出的 {rows}。</translation>
    </message>
    <message>
        <source>The calculation measures the target in seconds.</source>
        <translation>演算中目标以秒为单位。</translation>
    </message>
    <message>
        <source>The cells may be separated by {one} or by {other}. Choose the separator.</source>
        <translation>单元格可能以{one}分隔，也可能以{other}分隔。请选择分隔符。</translation>
    </message>
    <message>
        <source>The class that ROC takes as positive</source>
        <translation>ROC 视为正例的类别</translation>
    </message>
    <message>
        <source>The class whose rate shades the cards and ranks the segments</source>
        <translation>卡片按此类别的比率着色，细分群也按它排序</translation>
    </message>
    <message>
        <source>The column that each other strategy would take on these rows.</source>
        <translation>其他各策略在这些行上会选的列。</translation>
    </message>
    <message>
        <source>The column that the tree predicts</source>
        <translation>树要预测的列</translation>
    </message>
    <message>
        <source>The column whose granules are shown.</source>
        <translation>显示哪一列的信息粒。</translation>
    </message>
    <message>
        <source>The column will be read as categories.</source>
        <translation>此列将按类别读取。</translation>
    </message>
    <message>
        <source>The columns in bold decide this prediction.</source>
        <translation>粗体的列决定了此预测。</translation>
    </message>
    <message>
        <source>The comparison was stopped.</source>
        <translation>比较已停止。</translation>
    </message>
    <message>
        <source>The cost of mistakes, and the cut-off</source>
        <translation>错误的代价与判定阈值</translation>
    </message>
    <message>
        <source>The cost of predicting “{predicted}” for a row that is “{actual}”</source>
        <translation>把实际为“{actual}”的行预测为“{predicted}”的代价</translation>
    </message>
    <message>
        <source>The cost of the mistakes, divided by the tested rows. Less is better.</source>
        <translation>错误的总代价除以受测行数。越小越好。</translation>
    </message>
    <message>
        <source>The costs assume the priors; the counts are the table&apos;s.</source>
        <translation>代价按先验计算；计数是本表中的值。</translation>
    </message>
    <message>
        <source>The counts in {name} add up to more than the limit of {limit:,}.</source>
        <translation>{name} 中的频数之和超过了上限 {limit:,}。</translation>
    </message>
    <message>
        <source>The current tree</source>
        <translation>当前的树</translation>
    </message>
    <message>
        <source>The cut-off was picked on these rows, so the figures are too optimistic.</source>
        <translation>判定阈值是根据这些行选定的，因此数字偏乐观。</translation>
    </message>
    <message>
        <source>The cut: {leaves}</source>
        <translation>剪枝位置：{leaves}</translation>
    </message>
    <message>
        <source>The dashed line is what rows picked at random would give.</source>
        <translation>虚线是随机抽取行所得的结果。</translation>
    </message>
    <message>
        <source>The data is now {new}. Undo brings {old} back.</source>
        <translation>数据现为 {new}。撤销可恢复 {old}。</translation>
    </message>
    <message>
        <source>The decimal mark must be “.” or “,”.</source>
        <translation>小数点符号必须是“.”或“,”。</translation>
    </message>
    <message>
        <source>The expression ends too early.</source>
        <translation>表达式还没有写完。</translation>
    </message>
    <message>
        <source>The expression is empty.</source>
        <translation>表达式是空的。</translation>
    </message>
    <message>
        <source>The expression is not valid Unicode.</source>
        <translation>表达式不是有效的 Unicode 文本。</translation>
    </message>
    <message>
        <source>The fewest errors for each size</source>
        <translation>各规模下的最少错误数</translation>
    </message>
    <message>
        <source>The fewest training rows that any branch may have.</source>
        <translation>任何分支至少要有的训练行数。</translation>
    </message>
    <message>
        <source>The figure after ± is the standard deviation of the training rows.</source>
        <translation>± 后面的数字是训练行的标准差。</translation>
    </message>
    <message>
        <source>The figure on a split says how often trees grown on a random 80% of the rows ask about the same column at the same place.</source>
        <translation>分裂上的数字表示：用随机 80% 的行生成的树，在同一位置询问同一列的频率。</translation>
    </message>
    <message>
        <source>The file has column names, but no rows.</source>
        <translation>文件有列名，但没有数据行。</translation>
    </message>
    <message>
        <source>The file has no column {name}, so each row counts once in the scores.</source>
        <translation>文件中没有 {name} 列，因此评分时每行计一次。</translation>
    </message>
    <message>
        <source>The file has no values of {target}, so only sizes are compared.</source>
        <translation>文件中没有 {target} 的值，因此只比较规模。</translation>
    </message>
    <message>
        <source>The file has too few new rows to test how the segments changed.</source>
        <translation>文件中的新行太少，无法检验细分群的变化。</translation>
    </message>
    <message>
        <source>The file is empty.</source>
        <translation>文件为空。</translation>
    </message>
    <message>
        <source>The file unpacks to more than the limit of {limit} GiB.</source>
        <translation>文件解压后超过了 {limit} GiB 的上限。</translation>
    </message>
    <message>
        <source>The filter keeps no row.</source>
        <translation>筛选后没有剩下任何行。</translation>
    </message>
    <message>
        <source>The filter keeps {n:,} of the {total:,} rows: {condition}.</source>
        <translation>筛选保留了 {total:,} 行中的 {n:,} 行：{condition}。</translation>
    </message>
    <message>
        <source>The filter leaves out rows like this one.</source>
        <translation>筛选排除了这样的行。</translation>
    </message>
    <message>
        <source>The first repeat&apos;s answers:</source>
        <translation>第一次重复的回答：</translation>
    </message>
    <message>
        <source>The first {n:,} rows.</source>
        <translation>前 {n:,} 行。</translation>
    </message>
    <message>
        <source>The first {shown} of {count:,} columns.</source>
        <translation>{count:,} 列中的前 {shown} 列。</translation>
    </message>
    <message>
        <source>The gains chart and column importance</source>
        <translation>收益图与列的重要性</translation>
    </message>
    <message>
        <source>The grown tree</source>
        <translation>生成的树</translation>
    </message>
    <message>
        <source>The header has no name for the first column, as R writes it.</source>
        <translation>表头没有给第一列命名，这是 R 的写法。</translation>
    </message>
    <message>
        <source>The header has three rows, as Qualtrics writes it; they are not data.</source>
        <translation>表头有三行（Qualtrics 的格式），它们不作为数据。</translation>
    </message>
    <message>
        <source>The header has two rows, which together name the columns.</source>
        <translation>表头有两行，两行合起来作为列名。</translation>
    </message>
    <message>
        <source>The header has two rows; the lower one names the columns.</source>
        <translation>表头有两行；以下面一行作为列名。</translation>
    </message>
    <message>
        <source>The largest branches: {shown:,} of the tree&apos;s {count:,} nodes are drawn.</source>
        <translation>只画出最大的分支：全树 {count:,} 个节点中的 {shown:,} 个。</translation>
    </message>
    <message>
        <source>The last row is taken for totals, and left out: {text}.</source>
        <translation>最后一行被视为合计，已略去：{text}。</translation>
    </message>
    <message>
        <source>The leaves of the tree that is grown on the whole table. Scores come from each fold&apos;s own tree, so equal trees here can score differently.</source>
        <translation>用整张表生成的树的叶子数。得分来自每一折各自的树，因此这里相同的树得分可能不同。</translation>
    </message>
    <message>
        <source>The map has the mean depth for every η and Base. The paper expects shorter trees from a smaller Base, and longer ones from too large an η. See whether the map agrees.</source>
        <translation>图中是每组 η 和 Base 的平均深度。论文预期 Base 越小树越矮，η 过大则树变高。请看图是否相符。</translation>
    </message>
    <message>
        <source>The mean absolute error, in the target&apos;s unit. Less is better.</source>
        <translation>平均绝对误差，单位与目标相同。越小越好。</translation>
    </message>
    <message>
        <source>The mean of {subject} in its rows.</source>
        <translation>其各行 {subject} 的均值。</translation>
    </message>
    <message>
        <source>The mean of −ln(the true class&apos;s probability). Less is better.</source>
        <translation>−ln(真实类别的概率) 的均值。越小越好。</translation>
    </message>
    <message>
        <source>The mean on each side</source>
        <translation>两侧的均值</translation>
    </message>
    <message>
        <source>The median time to grow one tree, while others are grown beside it.</source>
        <translation>生成一棵树所用时间的中位数，其间同时还在生成别的树。</translation>
    </message>
    <message>
        <source>The most questions asked about any row.</source>
        <translation>对任何一行最多问几个问题。</translation>
    </message>
    <message>
        <source>The new table has no test rows, because {rows} does not suit it. {cause}</source>
        <translation>新表格没有测试行，因为“{rows}”不适用于它。{cause}</translation>
    </message>
    <message>
        <source>The node&apos;s bits leave out the rows that were held back for pruning.</source>
        <translation>节点的二进制位不含剪枝所留出的行。</translation>
    </message>
    <message>
        <source>The node&apos;s column</source>
        <translation>该节点所用的列</translation>
    </message>
    <message>
        <source>The number of folds must be from 2 to {most}, not {folds}.</source>
        <translation>折数必须在 2 到 {most} 之间，不能是 {folds}。</translation>
    </message>
    <message>
        <source>The number of repeats must be from 1 to {most}, not {repeats}.</source>
        <translation>重复次数必须在 1 到 {most} 之间，而不是 {repeats}。</translation>
    </message>
    <message>
        <source>The number of rows to skip cannot be negative.</source>
        <translation>要跳过的行数不能为负数。</translation>
    </message>
    <message>
        <source>The open table, {name}</source>
        <translation>当前表 {name}</translation>
    </message>
    <message>
        <source>The packed file is damaged or cut short ({cause}).</source>
        <translation>压缩文件已损坏或不完整（{cause}）。</translation>
    </message>
    <message>
        <source>The page is too small for this picture. Choose a larger page or a smaller font.</source>
        <translation>页面太小，放不下这张图。请选择更大的页面或更小的字号。</translation>
    </message>
    <message>
        <source>The paper multiplies each gain by 1 − |τ|, where τ is Kendall&apos;s rank correlation of the column with the class. Click the bar of 纹理 to see how much that costs it.</source>
        <translation>论文把每个增益乘以 1 − |τ|，τ 是该列与类别的肯德尔秩相关系数。点击纹理的条形，看它因此损失了多少。</translation>
    </message>
    <message>
        <source>The paper&apos;s experiment counts f(i), the rows that have reached a leaf by depth i, for ID3 and for several η and Base. In the left plot, a higher curve is a shorter tree. Scores has the mean depths.</source>
        <translation>论文的实验对 ID3 和几组 η、Base 统计 f(i)，即到深度 i 为止已到达叶节点的行数。左图中曲线越高，树越矮。平均深度见得分页。</translation>
    </message>
    <message>
        <source>The paper&apos;s experiment is to grow ID3&apos;s tree of this table from bits alone. Here it is, with the time it took. The scores add what the paper leaves out: a test on other rows, of which there are too few for a verdict.</source>
        <translation>论文的实验是只用位运算长出这张表的 ID3 树。这里是这棵树及其用时。得分补上了论文没有做的事：在其他行上测试，不过行数太少，不足以下结论。</translation>
    </message>
    <message>
        <source>The paper&apos;s experiment sets the two against each other on UCI tables, and reports that Kendall is more accurate. It names none, so this study takes the samples without measurements. See whether the claim holds, and add tables of your own.</source>
        <translation>论文的实验在 UCI 数据表上比较两者，并称肯德尔更准确。论文没有给出表名，所以本研究使用不含测量值的示例。请看结论是否成立，也可以添加自己的表。</translation>
    </message>
    <message>
        <source>The predictions are percentages: 12.5 stands for 12.5%.</source>
        <translation>预测值是百分数：12.5 表示 12.5%。</translation>
    </message>
    <message>
        <source>The priors add up to {total:.4g}. Those of all classes must add up to 1.</source>
        <translation>先验之和为 {total:.4g}。所有类别的先验之和必须为 1。</translation>
    </message>
    <message>
        <source>The ranks differ, but no one pair does by more than noise.</source>
        <translation>各策略的秩有差异，但没有哪一对的差距超出噪声。</translation>
    </message>
    <message>
        <source>The resolution is {dpi} dpi, the most that fits.</source>
        <translation>分辨率为 {dpi} dpi，已是能容纳的最大值。</translation>
    </message>
    <message>
        <source>The root of the mean squared error, in the target&apos;s unit. Less is better.</source>
        <translation>均方根误差，单位与目标相同。越小越好。</translation>
    </message>
    <message>
        <source>The row below the header is taken for units, and left out: {text}.</source>
        <translation>表头下面的一行被视为单位，已略去：{text}。</translation>
    </message>
    <message>
        <source>The row of Qualtrics import IDs is left out.</source>
        <translation>已略去 Qualtrics 导入 ID 所在的行。</translation>
    </message>
    <message>
        <source>The rows at the selected node</source>
        <translation>所选节点的行</translation>
    </message>
    <message>
        <source>The rows on two columns, over the tree&apos;s regions</source>
        <translation>各行在两列上的位置，叠加在树的区域上</translation>
    </message>
    <message>
        <source>The same splits as {name}, with another cut-off.</source>
        <translation>分裂与 {name} 相同，但判定阈值不同。</translation>
    </message>
    <message>
        <source>The same tree as {name}.</source>
        <translation>与 {name} 的树相同。</translation>
    </message>
    <message>
        <source>The saved edits are damaged ({cause}).</source>
        <translation>已保存的手动修改已损坏（{cause}）。</translation>
    </message>
    <message>
        <source>The saved table is damaged: {cause}</source>
        <translation>已保存的表格已损坏：{cause}</translation>
    </message>
    <message>
        <source>The score that ranks and tests the trees</source>
        <translation>用于对树排名和检验的指标</translation>
    </message>
    <message>
        <source>The scores are weighted by {name}.</source>
        <translation>评分已按 {name} 加权。</translation>
    </message>
    <message>
        <source>The search finished, but on rounded weights, so a tree may exist whose errors weigh very slightly less.</source>
        <translation>搜索已完成，但使用的是舍入后的权重，因此可能存在加权错误略少一点的树。</translation>
    </message>
    <message>
        <source>The search was stopped early. This is the best tree that it had found.</source>
        <translation>搜索已提前停止。这是当时找到的最好的树。</translation>
    </message>
    <message>
        <source>The search weighed each error by the mean cost of the mistakes on its class. Labels and pruning use the whole cost matrix.</source>
        <translation>搜索时，每个错误按其所属类别的平均错误代价加权。标签和剪枝使用完整的代价矩阵。</translation>
    </message>
    <message>
        <source>The search&apos;s progress, and the trees to pick from</source>
        <translation>搜索的进展，以及可供挑选的树</translation>
    </message>
    <message>
        <source>The segment&apos;s rank in the training rows.</source>
        <translation>该细分群在训练行中的排名。</translation>
    </message>
    <message>
        <source>The segments keep the order that the training rows gave them.</source>
        <translation>细分群保持训练行给出的顺序。</translation>
    </message>
    <message>
        <source>The selected node</source>
        <translation>所选节点</translation>
    </message>
    <message>
        <source>The selected node as bitsets</source>
        <translation>所选节点的二进制表示</translation>
    </message>
    <message>
        <source>The selected node: {rule}</source>
        <translation>所选节点：{rule}</translation>
    </message>
    <message>
        <source>The selected segments are ringed. They hold {share} of the training rows.</source>
        <translation>带圈的是所选细分群，占训练行的 {share}。</translation>
    </message>
    <message>
        <source>The selected segments, or all of them if none are selected</source>
        <translation>所选的细分群；未选择时为全部</translation>
    </message>
    <message>
        <source>The selected subtree</source>
        <translation>所选的子树</translation>
    </message>
    <message>
        <source>The separator must be one character, and no quote.</source>
        <translation>分隔符必须是单个字符，且不能是引号。</translation>
    </message>
    <message>
        <source>The share of all rows with {subject} that is in it or in a higher segment.</source>
        <translation>在全部 {subject} 的行中，位于该细分群或更靠前细分群的比例。</translation>
    </message>
    <message>
        <source>The share of its rows with {subject}.</source>
        <translation>其各行中 {subject} 的比例。</translation>
    </message>
    <message>
        <source>The share of its rows&apos; weight that it gets right.</source>
        <translation>预测正确的行所占的权重比例。</translation>
    </message>
    <message>
        <source>The share of its training rows that it gets right.</source>
        <translation>它在自己的训练行中分对的比例。</translation>
    </message>
    <message>
        <source>The share of rows that a tree predicts correctly when it was grown without them.</source>
        <translation>由未用这些行生成的树分对的行所占的比例。</translation>
    </message>
    <message>
        <source>The share of the total of {subject} that is in it or in a higher segment.</source>
        <translation>在 {subject} 的总量中，位于该细分群或更靠前细分群的比例。</translation>
    </message>
    <message>
        <source>The share of the variance that is explained: 0 is the mean, 1 is exact.</source>
        <translation>被解释的方差比例：0 相当于均值，1 为完全准确。</translation>
    </message>
    <message>
        <source>The share of the whole table&apos;s squared error that a leaf must save to be kept. Unless you set it, inner cross-validation chooses it.</source>
        <translation>叶节点要被保留，必须减少的平方误差占整张表的比例。若不设置，则由内部交叉验证选择。</translation>
    </message>
    <message>
        <source>The share of training errors that a leaf must save to be kept. Unless you set it, inner cross-validation chooses it.</source>
        <translation>一个叶节点至少要减少多大比例的训练错误才予保留。若不设置，则由内层交叉验证选定。</translation>
    </message>
    <message>
        <source>The share to hold out must lie between 0 and 1, not {share}.</source>
        <translation>留出比例必须在 0 和 1 之间，不能是 {share}。</translation>
    </message>
    <message>
        <source>The sheet is empty.</source>
        <translation>工作表为空。</translation>
    </message>
    <message>
        <source>The size of the smallest text in the tree.</source>
        <translation>树中最小文字的字号。</translation>
    </message>
    <message>
        <source>The smallest regions are joined.</source>
        <translation>最小的区域已合并。</translation>
    </message>
    <message>
        <source>The split on {name} is locked</source>
        <translation>{name} 上的分裂已锁定</translation>
    </message>
    <message>
        <source>The splits were found on {some:,} of the {all:,} rows; the counts are of all.</source>
        <translation>分裂是在 {all:,} 行中的 {some:,} 行上找到的；计数则包含全部行。</translation>
    </message>
    <message>
        <source>The squared error of the probabilities. Less is better.</source>
        <translation>概率的平方误差。越小越好。</translation>
    </message>
    <message>
        <source>The standard deviation of its training rows.</source>
        <translation>其训练行的标准差。</translation>
    </message>
    <message>
        <source>The strategy found no split that improves the tree enough.</source>
        <translation>该策略没有找到能使树改善得足够多的分裂。</translation>
    </message>
    <message>
        <source>The strategy is {strategy}, because {default} has no {options}.</source>
        <translation>采用策略 {strategy}，因为 {default} 没有 {options}。</translation>
    </message>
    <message>
        <source>The sums run over the set bits. y is {name}, and m is its mean.</source>
        <translation>求和遍及所有置位的行。y 是 {name}，m 是它的均值。</translation>
    </message>
    <message>
        <source>The table has changed meanwhile. Open this dialog again.</source>
        <translation>表格在此期间已更改。请重新打开此对话框。</translation>
    </message>
    <message>
        <source>The table has more cells than the limit of {limit:,}.</source>
        <translation>表格的单元格数超过了上限 {limit:,}。</translation>
    </message>
    <message>
        <source>The table has more rows than the limit of {limit:,}.</source>
        <translation>表格的行数超过了上限 {limit:,}。</translation>
    </message>
    <message>
        <source>The table has only one column. Is the separator an unusual one?</source>
        <translation>表格只有一列。是否用了不常见的分隔符？</translation>
    </message>
    <message>
        <source>The table has {n:,} columns; the limit is {limit:,}.</source>
        <translation>表格有 {n:,} 列，上限为 {limit:,}。</translation>
    </message>
    <message>
        <source>The table has {rows:,} rows; the limit is {limit:,}.</source>
        <translation>表格有 {rows:,} 行，上限为 {limit:,}。</translation>
    </message>
    <message>
        <source>The table is too small to validate on, so the splits are ID3&apos;s.</source>
        <translation>表太小，无法验证，所以采用 ID3 的分裂。</translation>
    </message>
    <message>
        <source>The table was prepared by these steps:</source>
        <translation>表格经过以下步骤整理：</translation>
    </message>
    <message>
        <source>The target and the gain along the column&apos;s values</source>
        <translation>目标和增益随该列取值的变化</translation>
    </message>
    <message>
        <source>The target and the gain along {name}</source>
        <translation>目标与增益随 {name} 的变化</translation>
    </message>
    <message>
        <source>The target has numbers beyond the limit of ±{limit:g}.</source>
        <translation>目标中有超出 ±{limit:g} 上限的数值。</translation>
    </message>
    <message>
        <source>The target has only one class. Choose another target.</source>
        <translation>目标只有一个类别。请另选目标。</translation>
    </message>
    <message>
        <source>The target has {classes:,} classes; the limit is {limit:,}.</source>
        <translation>目标有 {classes:,} 个类别，上限为 {limit:,}。</translation>
    </message>
    <message>
        <source>The target in each branch</source>
        <translation>各分支中的目标</translation>
    </message>
    <message>
        <source>The target is a guess: {name}.</source>
        <translation>目标是猜测的：{name}。</translation>
    </message>
    <message>
        <source>The test rows are chosen by {condition}. {cause}</source>
        <translation>测试行是按 {condition} 选取的。{cause}</translation>
    </message>
    <message>
        <source>The test rows were not looked at, so the test score stays fair.</source>
        <translation>未查看测试行，因此测试得分仍然公正。</translation>
    </message>
    <message>
        <source>The test was stopped.</source>
        <translation>测试已停止。</translation>
    </message>
    <message>
        <source>The text is taken for {name}. If letters look wrong, set the encoding.</source>
        <translation>文本按 {name} 读取。若出现乱码，请指定编码。</translation>
    </message>
    <message>
        <source>The three papers</source>
        <translation>三篇论文</translation>
    </message>
    <message>
        <source>The top {count:,} segments</source>
        <translation>前 {count:,} 个细分群</translation>
    </message>
    <message>
        <source>The top {shown:,} segments, of {count:,}. The Segments tab saves them all.</source>
        <translation>共 {count:,} 个细分群，此处为前 {shown:,} 个。可在“细分群”标签页保存全部。</translation>
    </message>
    <message>
        <source>The training errors that a leaf must save to be worth having. 0 looks for the fewest errors, and then for the fewest leaves.</source>
        <translation>一个叶节点至少要减少多少个训练错误才值得保留。为 0 时先求错误最少，再求叶节点最少。</translation>
    </message>
    <message>
        <source>The training rows that the rule covers, and their share of all.</source>
        <translation>该规则覆盖的训练行数，及其占全部的比例。</translation>
    </message>
    <message>
        <source>The tree applies these steps to each file that it predicts.</source>
        <translation>这棵树对它预测的每个文件执行这些步骤。</translation>
    </message>
    <message>
        <source>The tree asks about {names}, so it cannot be kept or compared.</source>
        <translation>树用到了 {names}，因此无法保留或比较。</translation>
    </message>
    <message>
        <source>The tree finds no groups that differ among these rows.</source>
        <translation>此树未能将这些行区分为不同的群。</translation>
    </message>
    <message>
        <source>The tree has changed meanwhile, so the data was not replaced.</source>
        <translation>树在此期间已改变，因此未替换数据。</translation>
    </message>
    <message>
        <source>The tree is damaged at {place}: {cause}</source>
        <translation>这棵树在 {place} 处已损坏：{cause}</translation>
    </message>
    <message>
        <source>The tree is grown on every row.</source>
        <translation>树用所有行生成。</translation>
    </message>
    <message>
        <source>The tree needs exactly one column named “{name}”.</source>
        <translation>这棵树需要恰好一个名为“{name}”的列。</translation>
    </message>
    <message>
        <source>The tree needs {kind} in {name}, but {file} has {text} in row {row}.</source>
        <translation>这棵树要求 {name} 为{kind}，但 {file} 第 {row} 行是 {text}。</translation>
    </message>
    <message>
        <source>The tree on show</source>
        <translation>当前显示的树</translation>
    </message>
    <message>
        <source>The tree relies most on {columns}.</source>
        <translation>此树最依赖 {columns}。</translation>
    </message>
    <message>
        <source>The tree splits on {name}</source>
        <translation>这棵树按 {name} 分裂</translation>
    </message>
    <message>
        <source>The tree takes {count:,} pages, which are the files {first} to {last}.</source>
        <translation>这棵树共 {count:,} 页，即文件 {first} 至 {last}。</translation>
    </message>
    <message>
        <source>The tree takes {count:,} pages.</source>
        <translation>这棵树共 {count:,} 页。</translation>
    </message>
    <message>
        <source>The tree was edited or tuned before the test rows were set aside, so its test figures are too optimistic.</source>
        <translation>这棵树在留出测试行之前已被手动调整或调参，因此其测试数字偏高。</translation>
    </message>
    <message>
        <source>The tree was edited or tuned before these rows were set aside.</source>
        <translation>这棵树在留出这些行之前已被手动调整或调参。</translation>
    </message>
    <message>
        <source>The tree was grown on these rows, so expect smaller contrasts in new ones.</source>
        <translation>树是在这些行上生长的，新数据上的差异通常会更小。</translation>
    </message>
    <message>
        <source>The tree was grown on these rows, so the scores are too optimistic.</source>
        <translation>这棵树正是由这些行生成的，所以得分偏高。</translation>
    </message>
    <message>
        <source>The tree was grown only on rows where {condition}. Other rows are predicted and flagged, but not scored: {n:,}.</source>
        <translation>这棵树只用满足 {condition} 的行生成。其他行照常预测并加以标记，但不计入评分：{n:,} 行。</translation>
    </message>
    <message>
        <source>The tree was kept as it was when the data was replaced.</source>
        <translation>替换数据时，这棵树按原样保留。</translation>
    </message>
    <message>
        <source>The tree was opened without its table, so it cannot be validated.</source>
        <translation>这棵树打开时不带表格，所以无法验证。</translation>
    </message>
    <message>
        <source>The tree&apos;s smallest text is {size:.1f} pt.</source>
        <translation>树中最小的文字为 {size:.1f} 磅。</translation>
    </message>
    <message>
        <source>The trees differ here</source>
        <translation>各树在此处不同</translation>
    </message>
    <message>
        <source>The value labels in {name} cannot be read ({cause}).</source>
        <translation>无法读取 {name} 中的值标签（{cause}）。</translation>
    </message>
    <message>
        <source>The visible part</source>
        <translation>可见部分</translation>
    </message>
    <message>
        <source>The whole tree</source>
        <translation>整棵树</translation>
    </message>
    <message>
        <source>The whole trees</source>
        <translation>完整的树</translation>
    </message>
    <message>
        <source>The workbook has a password. Save a copy without one.</source>
        <translation>工作簿设有密码。请另存一份不带密码的副本。</translation>
    </message>
    <message>
        <source>The worked calculation is on the clipboard.</source>
        <translation>计算过程已复制到剪贴板。</translation>
    </message>
    <message>
        <source>The {count:,} training rows have these values of {target}: {classes}.</source>
        <translation>{count:,} 个训练行的 {target} 取值如下：{classes}。</translation>
    </message>
    <message>
        <source>The {format} file is damaged, or needs its encoding chosen ({cause}).</source>
        <translation>{format} 文件已损坏，或需要指定编码（{cause}）。</translation>
    </message>
    <message>
        <source>The {shown:,} rules with the most rows, of {count:,}. The text export has all.</source>
        <translation>共 {count:,} 条规则，这里是行数最多的 {shown:,} 条。文本导出包含全部规则。</translation>
    </message>
    <message>
        <source>The {shown} commonest of {count:,} classes.</source>
        <translation>{count:,} 个类别中最常见的 {shown} 个。</translation>
    </message>
    <message>
        <source>Then</source>
        <translation>那么</translation>
    </message>
    <message>
        <source>There are no ranges: the tree has too few rows, or was saved without them.</source>
        <translation>没有预测区间：这棵树的行数太少，或保存时未包含区间。</translation>
    </message>
    <message>
        <source>There are no scores, because no class in the file is one of the tree&apos;s.</source>
        <translation>没有得分，因为文件中的类别都不是这棵树的类别。</translation>
    </message>
    <message>
        <source>There are no scores. {cause}</source>
        <translation>没有评分。{cause}</translation>
    </message>
    <message>
        <source>There are no steps. The Data menu and each column&apos;s menu add them.</source>
        <translation>还没有步骤。可在“数据”菜单或各列的菜单中添加。</translation>
    </message>
    <message>
        <source>There are only {rows} groups of rows, so each is a fold.</source>
        <translation>只有 {rows} 组数据，因此每组为一折。</translation>
    </message>
    <message>
        <source>There are only {rows} rows, so each is a fold.</source>
        <translation>只有 {rows} 行，所以每行自成一折。</translation>
    </message>
    <message>
        <source>There are too few rows, or groups of rows, to tell a good formula from luck.</source>
        <translation>行数或分组数太少，无法区分好公式与偶然。</translation>
    </message>
    <message>
        <source>There are {rows:,} rows but {labels:,} class labels or target values.</source>
        <translation>有 {rows:,} 行，但有 {labels:,} 个类别标签或目标值。</translation>
    </message>
    <message>
        <source>There is already a column {name}.</source>
        <translation>已经有名为 {name} 的列。</translation>
    </message>
    <message>
        <source>There is no class “{name}”. The classes are {names}.</source>
        <translation>没有类别“{name}”。现有类别为 {names}。</translation>
    </message>
    <message>
        <source>There is no column {name}.</source>
        <translation>没有名为 {name} 的列。</translation>
    </message>
    <message>
        <source>There is no column {name}. The columns are {names}.</source>
        <translation>没有列 {name}。现有的列是 {names}。</translation>
    </message>
    <message>
        <source>There is no command {name!r}, but there is {meant!r}</source>
        <translation>没有命令 {name!r}，但有 {meant!r}</translation>
    </message>
    <message>
        <source>There is no cross-validated score, because this tree was edited, picked, tuned or stopped early with all the rows in view.</source>
        <translation>没有交叉验证得分：这棵树是在看过全部行之后修改、挑选、调参或提前停止的。</translation>
    </message>
    <message>
        <source>There is no display to open a window on. These commands need none: {names}.</source>
        <translation>没有可用来打开窗口的显示器。以下命令不需要显示器：{names}。</translation>
    </message>
    <message>
        <source>There is no encoding {name}.</source>
        <translation>没有名为 {name} 的编码。</translation>
    </message>
    <message>
        <source>There is no function {name}. The functions are {names}.</source>
        <translation>没有函数 {name}。可用的函数有 {names}。</translation>
    </message>
    <message>
        <source>There is no option {name!r}.</source>
        <translation>没有选项 {name!r}。</translation>
    </message>
    <message>
        <source>There is no row with a target to learn from.</source>
        <translation>没有带目标值的行可供学习。</translation>
    </message>
    <message>
        <source>There is no sheet {name}. The sheets are {names}.</source>
        <translation>没有工作表 {name}。现有的工作表是 {names}。</translation>
    </message>
    <message>
        <source>There is no strategy {name!r}. Choose from {names}.</source>
        <translation>没有策略 {name!r}。请从 {names} 中选择。</translation>
    </message>
    <message>
        <source>There is no table in the folder {name}.</source>
        <translation>文件夹 {name} 中没有表格。</translation>
    </message>
    <message>
        <source>There is no table to paste. Copy some cells first.</source>
        <translation>没有可粘贴的表格。请先复制一些单元格。</translation>
    </message>
    <message>
        <source>There is no tree yet.</source>
        <translation>还没有树。</translation>
    </message>
    <message>
        <source>There is not enough memory for this picture.</source>
        <translation>内存不足，无法绘制这张图片。</translation>
    </message>
    <message>
        <source>There is not enough memory for this.</source>
        <translation>内存不足，无法完成此操作。</translation>
    </message>
    <message>
        <source>There is nothing to try. A formula needs two columns of numbers, two of dates, or two of categories that share values.</source>
        <translation>没有可尝试的公式。公式需要两个数值列、两个日期列，或两个有共同取值的类别列。</translation>
    </message>
    <message>
        <source>These are the smallest, largest and commonest values. Find any other.</source>
        <translation>这里列出最小、最大和最常见的值。其他值可以查找。</translation>
    </message>
    <message>
        <source>These do not look like the folder&apos;s other tables, and are left out: {names}. Add them as files to use them.</source>
        <translation>与文件夹中的表格不同类，已略去：{names}。如需使用，请作为文件添加。</translation>
    </message>
    <message>
        <source>These formulas improve a tree on held-out rows. Formulas tried: {n:,}.</source>
        <translation>这些公式能在留出的行上改进决策树。已尝试的公式：{n:,} 个。</translation>
    </message>
    <message>
        <source>These notes describe the tree before it was pruned or merged.</source>
        <translation>这些说明针对的是剪枝或合并之前的树。</translation>
    </message>
    <message>
        <source>These rows go to {places:,} nodes here, {most:,} of them to {rule}</source>
        <translation>它们进入 {places:,} 个节点；其中 {most:,} 行进入 {rule}</translation>
    </message>
    <message>
        <source>These settings were chosen by their score on these rows, so that score is too optimistic. “Estimate for new data” in Tune gives a fair figure for η and Base.</source>
        <translation>这些设置是按它们在这些行上的得分选出的，所以得分偏高。“调参”中的“估计新数据上的表现”可为 η 和 Base 给出公允的数字。</translation>
    </message>
    <message>
        <source>These {folds}-fold scores are for choosing only: the best of many is partly luck, so it is no estimate for new data.</source>
        <translation>这些 {folds} 折得分只供选择之用：众多结果中的最好者有运气成分，不能作为对新数据的估计。</translation>
    </message>
    <message>
        <source>They apply in this order. The file itself is never changed.</source>
        <translation>各步骤按此顺序执行。文件本身不会被改动。</translation>
    </message>
    <message>
        <source>They are also in {path}.</source>
        <translation>它们也记录在 {path} 中。</translation>
    </message>
    <message>
        <source>They are counts of rows</source>
        <translation>权重是行的频数</translation>
    </message>
    <message>
        <source>They are sampling weights</source>
        <translation>权重是抽样权重</translation>
    </message>
    <message>
        <source>They were picked by looking at the target, so cross-validation may be a little optimistic. For a fair score, set test rows aside first.</source>
        <translation>它们是参考目标选出的，因此交叉验证可能略偏乐观。要得到公正的得分，请先留出测试行。</translation>
    </message>
    <message>
        <source>They were picked by looking at the target, so scores on these rows may be a little optimistic. For a fair score, test on another file, or give this command and the next the same --hold-out-where.</source>
        <translation>它们是参考目标选出的，因此这些行上的得分可能略偏乐观。要得到公正的得分，请用另一个文件测试，或为本命令和下一条命令指定相同的 --hold-out-where。</translation>
    </message>
    <message>
        <source>This JSON is not a table. It must be a list of records, or one record on each line.</source>
        <translation>此 JSON 不是表格。它必须是记录的列表，或每行一条记录。</translation>
    </message>
    <message>
        <source>This column runs from {span}. A value on a cut belongs to the lower range.</source>
        <translation>此列的取值为 {span}。恰好位于切点上的值归入较低的区间。</translation>
    </message>
    <message>
        <source>This copy of GranApp has no {name}.</source>
        <translation>此 GranApp 副本中没有 {name}。</translation>
    </message>
    <message>
        <source>This has no place in the order of {name}, which is {values}.</source>
        <translation>它不在 {name} 的顺序中。该顺序是 {values}。</translation>
    </message>
    <message>
        <source>This is HTML, XML or PDF, not a table. Save it as CSV or xlsx.</source>
        <translation>这是 HTML、XML 或 PDF，不是表格。请另存为 CSV 或 xlsx。</translation>
    </message>
    <message>
        <source>This is a binary file, not a table in a format that GranApp reads.</source>
        <translation>这是二进制文件，不是 GranApp 能读取的表格格式。</translation>
    </message>
    <message>
        <source>This is a preview. Auto is still searching.</source>
        <translation>这是预览。“自动”仍在搜索。</translation>
    </message>
    <message>
        <source>This is a saved tree, not a table.</source>
        <translation>这是已保存的树，不是表格。</translation>
    </message>
    <message>
        <source>This is a saved tree. It has no rows, so it cannot be regrown.</source>
        <translation>这是已保存的树。它不含数据行，所以无法重新生成。</translation>
    </message>
    <message>
        <source>This is no test: {seen:,} of the test file&apos;s {rows:,} rows are rows that the trees were grown on, so the scores say nothing about new rows.</source>
        <translation>这不构成测试：测试文件的 {rows:,} 行中有 {seen:,} 行是生成这些树时用过的，因此分数不能说明在新数据上的表现。</translation>
    </message>
    <message>
        <source>This is not a workbook, or a damaged one ({cause}).</source>
        <translation>这不是工作簿，或工作簿已损坏（{cause}）。</translation>
    </message>
    <message>
        <source>This is plain entropy. The Why tab has the strategy&apos;s own measure.</source>
        <translation>这里是普通的熵。策略自己的度量见“原因”标签页。</translation>
    </message>
    <message>
        <source>This is the split in the tree. The bar above is for another split of the same column.</source>
        <translation>这是树中的分裂。上方的条形对应同一列的另一种分裂。</translation>
    </message>
    <message>
        <source>This is {found}, and {wanted} is needed here.</source>
        <translation>这是{found}，而这里需要{wanted}。</translation>
    </message>
    <message>
        <source>This node</source>
        <translation>此节点</translation>
    </message>
    <message>
        <source>This node&apos;s values run from {low} to {high}.</source>
        <translation>此节点的取值范围是 {low} 至 {high}。</translation>
    </message>
    <message>
        <source>This number is too large.</source>
        <translation>这个数太大了。</translation>
    </message>
    <message>
        <source>This quote is never closed.</source>
        <translation>这个引号没有闭合。</translation>
    </message>
    <message>
        <source>This replaced your edits below the node ({count}). Undo brings them back.</source>
        <translation>此操作替换了您在该节点下面的 {count} 项修改。撤销即可恢复。</translation>
    </message>
    <message>
        <source>This split gains {gain}.</source>
        <translation>这次分裂的增益为 {gain}。</translation>
    </message>
    <message>
        <source>This tree came from a file, a pick or a stopped search, so growing again would give another tree.</source>
        <translation>这棵树来自文件、手动挑选或被中止的搜索，重新生成会得到另一棵树。</translation>
    </message>
    <message>
        <source>This tree is too large. Set a maximum depth or a minimum leaf.</source>
        <translation>这棵树太大了。请设置最大深度或叶最少行数。</translation>
    </message>
    <message>
        <source>This tree&apos;s splits and predictions are kept from {old}. Its rows are those of {new}, and branches that none of them takes are left out.</source>
        <translation>这棵树的分裂和预测保留自 {old}。其中的行来自 {new}，没有任何行经过的分支已略去。</translation>
    </message>
    <message>
        <source>Those counts are all that entropy needs. The paper gets I = 0.971 for the youngest customers and E(age) = 0.694. Find both in Why, and click a rival&apos;s bar to see its E.</source>
        <translation>计算熵只需要这些计数。论文得到最年轻顾客的 I = 0.971，E(age) = 0.694。请在右侧的解释中找到这两个数，并点击其他列的条形查看它的 E。</translation>
    </message>
    <message>
        <source>Three species from four measurements of 150 flowers.</source>
        <translation>由 150 朵花的四项测量值区分三个品种。</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>Thresholds</source>
        <translation>阈值个数</translation>
    </message>
    <message>
        <source>Thresholds at quantiles and from greedy trees: {columns}.</source>
        <translation>阈值取自分位数和贪心树：{columns}。</translation>
    </message>
    <message>
        <source>Threshold…</source>
        <translation>阈值…</translation>
    </message>
    <message>
        <source>Tic-tac-toe</source>
        <translation>井字棋</translation>
    </message>
    <message>
        <source>Tick all</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>Tick none</source>
        <translation>全不选</translation>
    </message>
    <message>
        <source>Tick up to four trees to show.</source>
        <translation>最多勾选四棵树来显示。</translation>
    </message>
    <message>
        <source>Ties</source>
        <translation>平</translation>
    </message>
    <message>
        <source>TikZ for LaTeX</source>
        <translation>LaTeX 的 TikZ 图</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>用时</translation>
    </message>
    <message>
        <source>To</source>
        <translation>止</translation>
    </message>
    <message>
        <source>Too little is known about the earlier rows to test what changed.</source>
        <translation>对先前的行所知太少，无法检验变化。</translation>
    </message>
    <message>
        <source>Toolbar</source>
        <translation>工具栏</translation>
    </message>
    <message>
        <source>Top down</source>
        <translation>从上到下</translation>
    </message>
    <message>
        <source>Tracing learning curves</source>
        <translation>正在绘制学习曲线</translation>
    </message>
    <message>
        <source>Tracing the pruning curve</source>
        <translation>正在计算剪枝曲线</translation>
    </message>
    <message>
        <source>Traditional Chinese (Big5)</source>
        <translation>繁体中文（Big5）</translation>
    </message>
    <message>
        <source>Training errors and leaves, less those of a tree that is proven optimal. A tree that is deeper than its limit, or splits in another way, can have fewer.</source>
        <translation>训练错误数和叶数，减去已证明最优的树的相应数值。比其深度限制更深或分裂方式不同的树可能更少。</translation>
    </message>
    <message>
        <source>Training errors: {errors:,}; no tree has fewer than {bound:,}.</source>
        <translation>训练错误数：{errors:,}；任何树都不会少于 {bound:,}。</translation>
    </message>
    <message>
        <source>Training rows</source>
        <translation>训练行</translation>
    </message>
    <message>
        <source>Tree</source>
        <translation>树</translation>
    </message>
    <message>
        <source>Tree as JSON</source>
        <translation>树（JSON）</translation>
    </message>
    <message>
        <source>Trees</source>
        <translation>树</translation>
    </message>
    <message>
        <source>Trees and scores as a picture…</source>
        <translation>树和得分（图片）…</translation>
    </message>
    <message>
        <source>Trees grown on more and more rows, and tested on the same others.</source>
        <translation>用越来越多的行生成树，并在相同的其余行上测试。</translation>
    </message>
    <message>
        <source>Trees grown on more and more rows, and tested on the same others. If a curve is still improving at the right, more rows would help. The dashed line is the baseline.</source>
        <translation>用越来越多的行生成树，并在相同的其余行上测试。如果曲线在右端仍在改善，增加数据会有帮助。虚线是基线。</translation>
    </message>
    <message>
        <source>Tries close rivals one level deeper. Often a shorter tree than ID3&apos;s.</source>
        <translation>对效果相近的列多看一层。得到的树常比 ID3 的矮。</translation>
    </message>
    <message>
        <source>Tries several methods, and keeps a small tree that predicts well.</source>
        <translation>尝试多种方法，保留一棵预测良好的小树。</translation>
    </message>
    <message>
        <source>True positive rate</source>
        <translation>真正例率</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Trying ratios, differences and equalities of two columns…</source>
        <translation>正在尝试两列的比值、差值和相等关系…</translation>
    </message>
    <message>
        <source>Trying ways to grow the tree</source>
        <translation>正在尝试各种生成方式</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>调参</translation>
    </message>
    <message>
        <source>Tuned on these rows: too optimistic</source>
        <translation>已在这些行上调参，得分偏高</translation>
    </message>
    <message>
        <source>Tuning needs a table with a target.</source>
        <translation>调参需要一个有目标的表格。</translation>
    </message>
    <message>
        <source>Turkish</source>
        <translation>土耳其文</translation>
    </message>
    <message>
        <source>Two short rules. Easy for any tree.</source>
        <translation>两条简短的规则。对任何树都容易。</translation>
    </message>
    <message>
        <source>Type a name and press Enter to go on to the next, or paste a list of names.</source>
        <translation>输入名称后按 Enter 转到下一列，或粘贴一组名称。</translation>
    </message>
    <message>
        <source>Type a value&apos;s new name. Values that get the same name are merged.</source>
        <translation>输入取值的新名称。名称相同的取值会合并。</translation>
    </message>
    <message>
        <source>Type the threshold.</source>
        <translation>输入阈值。</translation>
    </message>
    <message>
        <source>US Letter</source>
        <translation>美国信纸 (Letter)</translation>
    </message>
    <message>
        <source>Unexpected error</source>
        <translation>意外错误</translation>
    </message>
    <message>
        <source>Unfold</source>
        <translation>展开</translation>
    </message>
    <message>
        <source>Unfold all below</source>
        <translation>展开下面的全部节点</translation>
    </message>
    <message>
        <source>Unpacking</source>
        <translation>正在解压</translation>
    </message>
    <message>
        <source>Unsaved work</source>
        <translation>未保存的工作</translation>
    </message>
    <message>
        <source>Updating the table</source>
        <translation>正在更新表格</translation>
    </message>
    <message>
        <source>Upper end</source>
        <translation>上限</translation>
    </message>
    <message>
        <source>Upwards</source>
        <translation>纵轴</translation>
    </message>
    <message>
        <source>Use in a formula…</source>
        <translation>用于公式…</translation>
    </message>
    <message>
        <source>Use in the tree</source>
        <translation>在树中使用</translation>
    </message>
    <message>
        <source>Use the two that matter most</source>
        <translation>使用最重要的两列</translation>
    </message>
    <message>
        <source>V adds up the E of every column in a branch, lowest first and without the highest (in brackets), each discounted by Base once more.</source>
        <translation>V 把一个分支中各列的 E 从低到高相加，去掉最高的（括号内），每一项再多乘一次 Base。</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Value one level down (lowest wins)</source>
        <translation>下一层的值（最低者胜）</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>Values, first to last</source>
        <translation>取值，从先到后</translation>
    </message>
    <message>
        <source>Values: {before:,} before, {after:,} after. Missing cells: {n:,}.</source>
        <translation>取值：原有 {before:,} 个，改后 {after:,} 个。缺失的单元格：{n:,} 个。</translation>
    </message>
    <message>
        <source>Var is the variance of the target. E is the branches&apos; Var, weighted by their rows. GD, the knowledge granularity, falls as a column divides finer.</source>
        <translation>Var 是目标的方差。E 是各分支的 Var 按行数的加权平均。GD 是知识粒度，列划分得越细，它越小。</translation>
    </message>
    <message>
        <source>Watch the tree grow, node by node.</source>
        <translation>观看树逐个节点地生成。</translation>
    </message>
    <message>
        <source>Watermelon</source>
        <translation>西瓜</translation>
    </message>
    <message>
        <source>Ways of growing that were tried</source>
        <translation>尝试过的生成方式</translation>
    </message>
    <message>
        <source>Weigh the rows by it</source>
        <translation>用作行权重</translation>
    </message>
    <message>
        <source>Weighted mean: {mean}</source>
        <translation>加权均值：{mean}</translation>
    </message>
    <message>
        <source>Western (DOS)</source>
        <translation>西欧（DOS）</translation>
    </message>
    <message>
        <source>Western (old Mac)</source>
        <translation>西欧（旧版 Mac）</translation>
    </message>
    <message>
        <source>Western European</source>
        <translation>西欧</translation>
    </message>
    <message>
        <source>What &amp;moved…</source>
        <translation>变化情况(&amp;M)…</translation>
    </message>
    <message>
        <source>What a row must satisfy to reach the leaf.</source>
        <translation>一行要满足什么条件才能到达该叶节点。</translation>
    </message>
    <message>
        <source>What if</source>
        <translation>假设分析</translation>
    </message>
    <message>
        <source>What is on &amp;screen…</source>
        <translation>屏幕上的内容(&amp;S)…</translation>
    </message>
    <message>
        <source>What moved</source>
        <translation>变化情况</translation>
    </message>
    <message>
        <source>What the leaf predicts.</source>
        <translation>该叶节点的预测。</translation>
    </message>
    <message>
        <source>What the map shows</source>
        <translation>热图显示的内容</translation>
    </message>
    <message>
        <source>Where the score on more rows like these probably lies.</source>
        <translation>在更多同类数据上，得分大概所在的范围。</translation>
    </message>
    <message>
        <source>Whether the gap to the best tree is more than noise (p &lt; 0.05), by the corrected repeated t-test, or on a single test set by a paired test of the rows. The p-values are adjusted for the number of pairs of trees, by Holm&apos;s method.</source>
        <translation>与最佳树的差距是否超出噪声（p &lt; 0.05）：采用校正的重复 t 检验；只有一个测试集时，采用逐行配对检验。p 值已按树的配对数用 Holm 方法校正。</translation>
    </message>
    <message>
        <source>Which melons are good? The Kendall paper&apos;s 17 rows.</source>
        <translation>哪些是好瓜？肯德尔论文中的 17 行。</translation>
    </message>
    <message>
        <source>Who buys a computer? The granule paper&apos;s 14 rows, bit by bit.</source>
        <translation>谁会买计算机？信息粒论文中的 14 行，逐位演示。</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Why the selected node split</source>
        <translation>所选节点为何这样分裂</translation>
    </message>
    <message>
        <source>Why this split</source>
        <translation>为何这样分裂</translation>
    </message>
    <message>
        <source>Wilcoxon&apos;s signed-rank tests, with Holm&apos;s adjustment.</source>
        <translation>经 Holm 校正的 Wilcoxon 符号秩检验。</translation>
    </message>
    <message>
        <source>Wins</source>
        <translation>胜</translation>
    </message>
    <message>
        <source>Wins and losses</source>
        <translation>胜负</translation>
    </message>
    <message>
        <source>With no condition, every row is kept.</source>
        <translation>没有条件时保留所有行。</translation>
    </message>
    <message>
        <source>With the synthetic rows</source>
        <translation>计入合成行</translation>
    </message>
    <message>
        <source>Without a name, a tree is named after what sets it apart.</source>
        <translation>不填名称时，按这棵树的不同之处命名。</translation>
    </message>
    <message>
        <source>Work done (%)</source>
        <translation>已完成的工作（%）</translation>
    </message>
    <message>
        <source>Working</source>
        <translation>计算过程</translation>
    </message>
    <message>
        <source>Working it out…</source>
        <translation>正在计算…</translation>
    </message>
    <message>
        <source>Working out the ranges</source>
        <translation>正在计算预测区间</translation>
    </message>
    <message>
        <source>Worse ({p})</source>
        <translation>更差（{p}）</translation>
    </message>
    <message>
        <source>Worst</source>
        <translation>最差</translation>
    </message>
    <message>
        <source>Would more rows help?</source>
        <translation>更多的行会有帮助吗？</translation>
    </message>
    <message>
        <source>Write IS NULL or IS NOT NULL to ask for missing cells.</source>
        <translation>判断是否缺失请写 IS NULL 或 IS NOT NULL。</translation>
    </message>
    <message>
        <source>Write it like &apos;2024-01-31&apos;.</source>
        <translation>请写成 &apos;2024-01-31&apos; 的形式。</translation>
    </message>
    <message>
        <source>X had no column names.</source>
        <translation>X 没有列名。</translation>
    </message>
    <message>
        <source>X is sparse. Pass X.toarray().</source>
        <translation>X 是稀疏矩阵。请传入 X.toarray()。</translation>
    </message>
    <message>
        <source>X must be a table of rows and columns.</source>
        <translation>X 必须是由行和列组成的表。</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>You chose this strategy from here down.</source>
        <translation>您从这里往下选用了此策略。</translation>
    </message>
    <message>
        <source>You edited the tree with all the rows in view, so none are left to test it on. Set test rows aside before you edit, or choose a test file in Compare.</source>
        <translation>编辑树的人已看过所有行，因此没有剩余的行可用于测试。请在手动调整之前留出测试行，或在“比较”中选择测试文件。</translation>
    </message>
    <message>
        <source>You split on {name}</source>
        <translation>您按 {name} 分裂</translation>
    </message>
    <message>
        <source>Your edits</source>
        <translation>您的修改</translation>
    </message>
    <message>
        <source>Your work is still open. Please include these details if you report this.</source>
        <translation>您的工作仍然打开着。报告此问题时，请附上这些详情。</translation>
    </message>
    <message>
        <source>Zhou Zhihua, Machine Learning, data set 2.0</source>
        <translation>周志华，《机器学习》，西瓜数据集 2.0</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom in (Ctrl and the wheel)</source>
        <translation>放大（Ctrl 加滚轮）</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Zooming or panning one tree moves them all.</source>
        <translation>缩放或平移一棵树时，其他树随之移动。</translation>
    </message>
    <message>
        <source>a : b are the classes, in this order</source>
        <translation>a : b 按此顺序对应各类别</translation>
    </message>
    <message>
        <source>a category</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>a condition</source>
        <translation>条件</translation>
    </message>
    <message>
        <source>a date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>a file to write, by its ending: {endings}; may be repeated</source>
        <translation>要写入的文件，格式由扩展名决定：{endings}；可重复</translation>
    </message>
    <message>
        <source>a formula ties it to the target</source>
        <translation>公式使它与目标相关联</translation>
    </message>
    <message>
        <source>a leaf</source>
        <translation>叶节点</translation>
    </message>
    <message>
        <source>a leaf&apos;s prediction</source>
        <translation>叶节点的预测</translation>
    </message>
    <message>
        <source>a line above the tree</source>
        <translation>树上方的一行文字</translation>
    </message>
    <message>
        <source>a line below the tree</source>
        <translation>树下方的一行文字</translation>
    </message>
    <message>
        <source>a list is needed here.</source>
        <translation>此处需要一个列表。</translation>
    </message>
    <message>
        <source>a name appears twice.</source>
        <translation>有名称出现了两次。</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>a number from {low} to {high}</source>
        <translation>{low} 到 {high} 之间的数</translation>
    </message>
    <message>
        <source>a number of 0 or more is needed here.</source>
        <translation>此处需要一个不小于 0 的数。</translation>
    </message>
    <message>
        <source>a saved tree</source>
        <translation>已保存的树</translation>
    </message>
    <message>
        <source>a split at a threshold has only two children.</source>
        <translation>按阈值的分裂只能有两个子节点。</translation>
    </message>
    <message>
        <source>a split needs at least two children.</source>
        <translation>一次分裂至少需要两个子节点。</translation>
    </message>
    <message>
        <source>a split&apos;s rows along its column, and the threshold</source>
        <translation>各行在分裂列上的分布及阈值</translation>
    </message>
    <message>
        <source>a table, tree or project to open</source>
        <translation>要打开的表格、树或项目</translation>
    </message>
    <message>
        <source>a text that stands for no value; may be repeated</source>
        <translation>表示缺失值的文本；可重复</translation>
    </message>
    <message>
        <source>a time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>a tree has 1 to {most:,} classes.</source>
        <translation>一棵树应有 1 到 {most:,} 个类别。</translation>
    </message>
    <message>
        <source>a whole number from 0 to {most:,} is needed.</source>
        <translation>需要 0 到 {most:,} 之间的整数。</translation>
    </message>
    <message>
        <source>a whole number from {low} to {high}</source>
        <translation>{low} 到 {high} 之间的整数</translation>
    </message>
    <message>
        <source>a whole number is needed here.</source>
        <translation>此处需要一个整数。</translation>
    </message>
    <message>
        <source>a width, in place of a page</source>
        <translation>宽度，用来代替页面</translation>
    </message>
    <message>
        <source>accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>actual ↓  predicted →</source>
        <translation>实际 ↓  预测 →</translation>
    </message>
    <message>
        <source>add a column, as in ratio = debt / income</source>
        <translation>添加一列，例如 ratio = debt / income</translation>
    </message>
    <message>
        <source>all its rows have the weight 0.</source>
        <translation>其所有行的权重都是 0。</translation>
    </message>
    <message>
        <source>also save the scores as .csv, .xlsx or .tex</source>
        <translation>同时把得分保存为 .csv、.xlsx 或 .tex</translation>
    </message>
    <message>
        <source>an object is needed here.</source>
        <translation>此处需要一个对象。</translation>
    </message>
    <message>
        <source>and {count:,} more</source>
        <translation>另有 {count:,} 个</translation>
    </message>
    <message>
        <source>another edit has changed the way to its node</source>
        <translation>另一项修改改变了通往其节点的路径</translation>
    </message>
    <message>
        <source>another split of {column}</source>
        <translation>{column} 的另一种分裂</translation>
    </message>
    <message>
        <source>area: rows</source>
        <translation>面积：行数</translation>
    </message>
    <message>
        <source>as kept</source>
        <translation>保留的树</translation>
    </message>
    <message>
        <source>as predicted when tested, the largest errors first</source>
        <translation>测试时的预测，误差最大的在前</translation>
    </message>
    <message>
        <source>at the root</source>
        <translation>在根节点</translation>
    </message>
    <message>
        <source>at the selected node</source>
        <translation>位于所选节点</translation>
    </message>
    <message>
        <source>auto repeats</source>
        <translation>自动重复</translation>
    </message>
    <message>
        <source>balanced accuracy</source>
        <translation>平衡准确率</translation>
    </message>
    <message>
        <source>balanced accuracy {value:.1%}</source>
        <translation>平衡准确率 {value:.1%}</translation>
    </message>
    <message>
        <source>bars</source>
        <translation>竖线</translation>
    </message>
    <message>
        <source>categories</source>
        <translation>分类值</translation>
    </message>
    <message>
        <source>cells that are not {kind} count as missing ({n:,}; the first is {text} in row {row}).</source>
        <translation>不是{kind}的单元格视为缺失（共 {n:,} 个；第一个是第 {row} 行的 {text}）。</translation>
    </message>
    <message>
        <source>cells with &lt; or &gt; are read as just beyond their number ({n:,}; the first is {text} in row {row}).</source>
        <translation>带 &lt; 或 &gt; 的单元格按略微越过该数值读取（{n:,} 个；第一个是第 {row} 行的 {text}）。</translation>
    </message>
    <message>
        <source>chosen</source>
        <translation>选中</translation>
    </message>
    <message>
        <source>class_weight has no effect on a numeric target.</source>
        <translation>class_weight 对数值目标没有作用。</translation>
    </message>
    <message>
        <source>clearly ahead</source>
        <translation>明显领先</translation>
    </message>
    <message>
        <source>colons</source>
        <translation>冒号</translation>
    </message>
    <message>
        <source>column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>column names</source>
        <translation>列名</translation>
    </message>
    <message>
        <source>column {n} refers to values that it lacks</source>
        <translation>第 {n} 列引用了它没有的取值</translation>
    </message>
    <message>
        <source>columns (those that take a COLUMN may be repeated)</source>
        <translation>列（带 COLUMN 的选项可重复）</translation>
    </message>
    <message>
        <source>commands, each with its own --help:</source>
        <translation>命令（各有自己的 --help）：</translation>
    </message>
    <message>
        <source>commas</source>
        <translation>逗号</translation>
    </message>
    <message>
        <source>compare FILE with the training rows, and test each segment&apos;s move</source>
        <translation>将 FILE 与训练行比较，并检验每个细分群的变化</translation>
    </message>
    <message>
        <source>compiling for this computer, once only (step {n})</source>
        <translation>正在为这台电脑编译，仅此一次（第 {n} 步）</translation>
    </message>
    <message>
        <source>cost per row</source>
        <translation>每行代价</translation>
    </message>
    <message>
        <source>costs and the cut-off</source>
        <translation>代价与判定阈值</translation>
    </message>
    <message>
        <source>counts of rows</source>
        <translation>行的频数</translation>
    </message>
    <message>
        <source>cross-validated {score}</source>
        <translation>交叉验证{score}</translation>
    </message>
    <message>
        <source>cut a column into bands, at cuts such as 18,40,65</source>
        <translation>按 18,40,65 这样的分界点把一列分段</translation>
    </message>
    <message>
        <source>cut a numeric target at these numbers</source>
        <translation>在这些数值处切分数值目标</translation>
    </message>
    <message>
        <source>cut a numeric target into N equally filled ranges</source>
        <translation>把数值目标切分为 N 个等频区间</translation>
    </message>
    <message>
        <source>cut into {n} ranges, which are the classes.</source>
        <translation>已切分为 {n} 个区间，作为类别。</translation>
    </message>
    <message>
        <source>cut-off picked on these rows</source>
        <translation>判定阈值据这些行选定</translation>
    </message>
    <message>
        <source>data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>dates</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>day first</source>
        <translation>日在前</translation>
    </message>
    <message>
        <source>days from {right} to {left}</source>
        <translation>{right}到{left}的天数</translation>
    </message>
    <message>
        <source>decimal comma</source>
        <translation>逗号作小数点</translation>
    </message>
    <message>
        <source>depth {depth}</source>
        <translation>深度 {depth}</translation>
    </message>
    <message>
        <source>depth {most}, mean {mean:.2f}</source>
        <translation>深度 {most}，平均 {mean:.2f}</translation>
    </message>
    <message>
        <source>do not print the tree</source>
        <translation>不打印树</translation>
    </message>
    <message>
        <source>draw from left to right</source>
        <translation>从左到右绘制</translation>
    </message>
    <message>
        <source>draw from the top down</source>
        <translation>从上到下绘制</translation>
    </message>
    <message>
        <source>draw only this many levels of branches</source>
        <translation>只绘制这么多层分支</translation>
    </message>
    <message>
        <source>duplicate rows kept together</source>
        <translation>重复行不拆分</translation>
    </message>
    <message>
        <source>e to the power of x</source>
        <translation>e 的 x 次幂</translation>
    </message>
    <message>
        <source>each class needs one weight of 0 or more.</source>
        <translation>每个类别需要一个不小于 0 的权重。</translation>
    </message>
    <message>
        <source>each of its {n:,} numbers is taken as a class. It can also be predicted as a number.</source>
        <translation>它的 {n:,} 个数字各被视为一个类别。也可以将其作为数值来预测。</translation>
    </message>
    <message>
        <source>each {column} kept together</source>
        <translation>同一 {column} 不拆分</translation>
    </message>
    <message>
        <source>edge width: rows</source>
        <translation>连线宽度：行数</translation>
    </message>
    <message>
        <source>edited by hand</source>
        <translation>已手动修改</translation>
    </message>
    <message>
        <source>empty</source>
        <translation>空</translation>
    </message>
    <message>
        <source>entropy</source>
        <translation>熵</translation>
    </message>
    <message>
        <source>entropy and gain are in bits, rounded</source>
        <translation>熵和增益以比特计，已四舍五入</translation>
    </message>
    <message>
        <source>entropy {bits}</source>
        <translation>熵 {bits}</translation>
    </message>
    <message>
        <source>errors {training_errors:+,}, leaves {leaves:+,}</source>
        <translation>错误 {training_errors:+,}，叶 {leaves:+,}</translation>
    </message>
    <message>
        <source>every row has a class of its own. Is another column the target?</source>
        <translation>每一行都自成一个类别。目标是否应为另一列？</translation>
    </message>
    <message>
        <source>f(i): the rows that have reached a leaf by depth i. A higher curve means fewer questions.</source>
        <translation>f(i)：到深度 i 为止已到达叶节点的行数。曲线越高，提问越少。</translation>
    </message>
    <message>
        <source>fill short rows with missing cells</source>
        <translation>用缺失值补齐过短的行</translation>
    </message>
    <message>
        <source>finds {recall} of “{name}”, precision {precision}</source>
        <translation>找出 {recall} 的“{name}”，精确率 {precision}</translation>
    </message>
    <message>
        <source>first repeat</source>
        <translation>第一次重复</translation>
    </message>
    <message>
        <source>flags</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>folds</source>
        <translation>折</translation>
    </message>
    <message>
        <source>folds of cross-validation (default: 10)</source>
        <translation>交叉验证的折数（默认：10）</translation>
    </message>
    <message>
        <source>for training</source>
        <translation>用于训练</translation>
    </message>
    <message>
        <source>formula {n}</source>
        <translation>公式 {n}</translation>
    </message>
    <message>
        <source>free text</source>
        <translation>自由文本</translation>
    </message>
    <message>
        <source>from 1 for Monday to 7 for Sunday</source>
        <translation>星期一为 1，星期日为 7</translation>
    </message>
    <message>
        <source>gain</source>
        <translation>增益</translation>
    </message>
    <message>
        <source>gain / split info = {ratio}</source>
        <translation>增益 / 分裂信息 = {ratio}</translation>
    </message>
    <message>
        <source>gain {amount}</source>
        <translation>增益 {amount}</translation>
    </message>
    <message>
        <source>gain {gain}, below the average</source>
        <translation>增益 {gain}，低于平均值</translation>
    </message>
    <message>
        <source>gain {gain}, but not two branches of two rows</source>
        <translation>增益 {gain}，但分不出两个各有两行的分支</translation>
    </message>
    <message>
        <source>gain {gain}, less than Min gain</source>
        <translation>增益 {gain}，低于最小增益</translation>
    </message>
    <message>
        <source>gain − chance = {difference}</source>
        <translation>增益 − 偶然增益 = {difference}</translation>
    </message>
    <message>
        <source>give a column another name</source>
        <translation>给一列改名</translation>
    </message>
    <message>
        <source>goes on elsewhere</source>
        <translation>在别处接续</translation>
    </message>
    <message>
        <source>grown in {time}</source>
        <translation>生成用时 {time}</translation>
    </message>
    <message>
        <source>has branches that are not drawn</source>
        <translation>有未绘出的分支</translation>
    </message>
    <message>
        <source>header in row {row}</source>
        <translation>表头在第 {row} 行</translation>
    </message>
    <message>
        <source>held-out {score}</source>
        <translation>留出{score}</translation>
    </message>
    <message>
        <source>holds</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>how to read 01/02/2024</source>
        <translation>如何理解 01/02/2024</translation>
    </message>
    <message>
        <source>identifier</source>
        <translation>标识符</translation>
    </message>
    <message>
        <source>in use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>is above</source>
        <translation>大于</translation>
    </message>
    <message>
        <source>is at least</source>
        <translation>不小于</translation>
    </message>
    <message>
        <source>is at most</source>
        <translation>不大于</translation>
    </message>
    <message>
        <source>is below</source>
        <translation>小于</translation>
    </message>
    <message>
        <source>is between</source>
        <translation>介于</translation>
    </message>
    <message>
        <source>is exactly</source>
        <translation>等于</translation>
    </message>
    <message>
        <source>is not</source>
        <translation>不等于</translation>
    </message>
    <message>
        <source>is not missing</source>
        <translation>不缺失</translation>
    </message>
    <message>
        <source>it is read-only</source>
        <translation>该文件是只读的</translation>
    </message>
    <message>
        <source>it joins values of {name} that are not neighbours in its order</source>
        <translation>它合并了 {name} 中顺序上不相邻的值</translation>
    </message>
    <message>
        <source>it must list the values that lead to it.</source>
        <translation>它必须列出通向它的取值。</translation>
    </message>
    <message>
        <source>its children have more rows than it has.</source>
        <translation>其子节点的行数比它自己还多。</translation>
    </message>
    <message>
        <source>its columns differ in length</source>
        <translation>各列的长度不一致</translation>
    </message>
    <message>
        <source>its counts must be a number of rows for each class, not all 0.</source>
        <translation>其 counts 必须是每个类别的行数，且不能全为 0。</translation>
    </message>
    <message>
        <source>its histogram must have a count for each bin, not all 0.</source>
        <translation>其直方图的每个区间都须有计数，且不能全为 0。</translation>
    </message>
    <message>
        <source>its label is not the class that its counts predict.</source>
        <translation>其 label 不是其 counts 所预测的类别。</translation>
    </message>
    <message>
        <source>its mean must be a number.</source>
        <translation>其均值必须是数字。</translation>
    </message>
    <message>
        <source>its numbers are read as a spreadsheet&apos;s dates, where 45292 is 2024-01-01.</source>
        <translation>其数值按电子表格的日期读取，例如 45292 即 2024-01-01。</translation>
    </message>
    <message>
        <source>its numbers describe no range.</source>
        <translation>这些数字不构成区间。</translation>
    </message>
    <message>
        <source>its parent is a leaf.</source>
        <translation>其父节点是叶节点。</translation>
    </message>
    <message>
        <source>its parent must be the index of an earlier node, not {parent!r:.40}.</source>
        <translation>其 parent 必须是前面某个节点的序号，不能是 {parent!r:.40}。</translation>
    </message>
    <message>
        <source>its prediction must be a number.</source>
        <translation>它的预测值必须是数字。</translation>
    </message>
    <message>
        <source>its probabilities must be one for each class, and add up to 1.</source>
        <translation>它的概率必须每个类别一个，且总和为 1。</translation>
    </message>
    <message>
        <source>its rows</source>
        <translation>其行数</translation>
    </message>
    <message>
        <source>its rows must be a whole number above 0.</source>
        <translation>其行数必须是大于 0 的整数。</translation>
    </message>
    <message>
        <source>its rows, by class</source>
        <translation>其各类别的行数</translation>
    </message>
    <message>
        <source>its test rows are not rows of it</source>
        <translation>其测试行与表格的行不符</translation>
    </message>
    <message>
        <source>its threshold must be a number.</source>
        <translation>其阈值必须是数值。</translation>
    </message>
    <message>
        <source>its variance must be a number of 0 or more.</source>
        <translation>其方差必须是不小于 0 的数字。</translation>
    </message>
    <message>
        <source>its weight must be a number above 0.</source>
        <translation>其权重必须是大于 0 的数字。</translation>
    </message>
    <message>
        <source>its years have two digits, so their century is a guess; {text} is read as {value}.</source>
        <translation>年份只有两位数，世纪是推测的；{text} 读作 {value}。</translation>
    </message>
    <message>
        <source>its “{key}” has the unknown name {name!r:.40}.</source>
        <translation>其“{key}”含有未知的名称 {name!r:.40}。</translation>
    </message>
    <message>
        <source>its “{key}” must be true or false.</source>
        <translation>其“{key}”必须是 true 或 false。</translation>
    </message>
    <message>
        <source>kappa</source>
        <translation>Kappa</translation>
    </message>
    <message>
        <source>kappa {value:.3f}</source>
        <translation>Kappa {value:.3f}</translation>
    </message>
    <message>
        <source>keep an A4 or Letter page upright</source>
        <translation>A4 或 Letter 页面采用纵向</translation>
    </message>
    <message>
        <source>keep only these rows, as in region = &apos;EU&apos; AND age &gt;= 18</source>
        <translation>只保留这些行，例如 region = &apos;EU&apos; AND age &gt;= 18</translation>
    </message>
    <message>
        <source>keep values apart that differ only in letter case</source>
        <translation>区分仅大小写不同的取值</translation>
    </message>
    <message>
        <source>keeps its rows together</source>
        <translation>同值的行不分开</translation>
    </message>
    <message>
        <source>kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>leave out the key</source>
        <translation>不绘制图例</translation>
    </message>
    <message>
        <source>leaves: {leaves:,}</source>
        <translation>叶数：{leaves:,}</translation>
    </message>
    <message>
        <source>log loss</source>
        <translation>对数损失</translation>
    </message>
    <message>
        <source>macro F1</source>
        <translation>宏平均 F1</translation>
    </message>
    <message>
        <source>macro F1 {value:.3f}</source>
        <translation>宏平均 F1 {value:.3f}</translation>
    </message>
    <message>
        <source>marks the test rows</source>
        <translation>标记测试行</translation>
    </message>
    <message>
        <source>may be optimistic: {score}</source>
        <translation>可能偏乐观：{score}</translation>
    </message>
    <message>
        <source>mean {figures}</source>
        <translation>均值 {figures}</translation>
    </message>
    <message>
        <source>mean ± standard deviation</source>
        <translation>均值 ± 标准差</translation>
    </message>
    <message>
        <source>mean · rows</source>
        <translation>均值 · 行数</translation>
    </message>
    <message>
        <source>mean ▲</source>
        <translation>均值 ▲</translation>
    </message>
    <message>
        <source>mean ▼</source>
        <translation>均值 ▼</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>missing: {column}</source>
        <translation>缺失：{column}</translation>
    </message>
    <message>
        <source>month first</source>
        <translation>月在前</translation>
    </message>
    <message>
        <source>more tables, or folders of them, for a study</source>
        <translation>更多表格或其所在的文件夹，用于多表研究</translation>
    </message>
    <message>
        <source>more than {limit:,} values</source>
        <translation>取值超过 {limit:,} 个</translation>
    </message>
    <message>
        <source>never divide rows that share its value between training and testing</source>
        <translation>此列取值相同的行不会被分到训练和测试两侧</translation>
    </message>
    <message>
        <source>never predicts “{name}”</source>
        <translation>从不预测“{name}”</translation>
    </message>
    <message>
        <source>new in this file</source>
        <translation>此文件中新增</translation>
    </message>
    <message>
        <source>no branch: {column}</source>
        <translation>无对应分支：{column}</translation>
    </message>
    <message>
        <source>no header</source>
        <translation>无表头</translation>
    </message>
    <message>
        <source>no row reaches its node</source>
        <translation>没有行到达其节点</translation>
    </message>
    <message>
        <source>no score: the tested rows all have the same target</source>
        <translation>无得分：测试行的目标值全都相同</translation>
    </message>
    <message>
        <source>node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>not cross-validated</source>
        <translation>未交叉验证</translation>
    </message>
    <message>
        <source>not missing</source>
        <translation>未缺失</translation>
    </message>
    <message>
        <source>not tested: the test file repeats this table</source>
        <translation>未测试：测试文件与本表重复</translation>
    </message>
    <message>
        <source>number of a fold</source>
        <translation>折的编号</translation>
    </message>
    <message>
        <source>numbers</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>of class {actual}, predicted as {predicted}</source>
        <translation>类别为 {actual}，被预测为 {predicted}</translation>
    </message>
    <message>
        <source>of n: its training rows</source>
        <translation>n 行：其训练行数</translation>
    </message>
    <message>
        <source>of the tree&apos;s smallest text, from 6</source>
        <translation>树中最小文字的字号，至少为 6</translation>
    </message>
    <message>
        <source>of two classes, predict this one wherever its probability is at least P</source>
        <translation>有两个类别时，只要该类别的概率不低于 P 就预测它</translation>
    </message>
    <message>
        <source>off the scale</source>
        <translation>以下不参与排序</translation>
    </message>
    <message>
        <source>on the test file, {score}</source>
        <translation>测试文件上的{score}</translation>
    </message>
    <message>
        <source>on which the trees on show disagree, when tested</source>
        <translation>所显示的树在测试时有分歧</translation>
    </message>
    <message>
        <source>on {count:,} test rows, {score}, 95% interval {low} to {high}</source>
        <translation>在 {count:,} 个测试行上，{score}，95% 区间 {low} 至 {high}</translation>
    </message>
    <message>
        <source>one character, or tab or space</source>
        <translation>单个字符，或 tab、space</translation>
    </message>
    <message>
        <source>one of the classes is needed here.</source>
        <translation>此处需要其中一个类别。</translation>
    </message>
    <message>
        <source>one of them is no step.</source>
        <translation>其中有一项不是步骤。</translation>
    </message>
    <message>
        <source>one of two results</source>
        <translation>两个结果之一</translation>
    </message>
    <message>
        <source>one of {choices}</source>
        <translation>{choices} 之一</translation>
    </message>
    <message>
        <source>one of {names} (default: {default})</source>
        <translation>{names} 之一（默认：{default}）</translation>
    </message>
    <message>
        <source>one of {names}; may be repeated (default: id3, kendall and lookahead)</source>
        <translation>{names} 之一；可重复（默认：id3、kendall 和 lookahead）</translation>
    </message>
    <message>
        <source>one value leads to two of its children.</source>
        <translation>同一个取值通向了它的两个子节点。</translation>
    </message>
    <message>
        <source>options of the strategies</source>
        <translation>策略的选项</translation>
    </message>
    <message>
        <source>or missing</source>
        <translation>或缺失</translation>
    </message>
    <message>
        <source>ordered categories</source>
        <translation>有序类别</translation>
    </message>
    <message>
        <source>other values with several spellings: {n:,}.</source>
        <translation>其他有多种写法的取值：{n:,}。</translation>
    </message>
    <message>
        <source>outside the filter</source>
        <translation>不在筛选范围内</translation>
    </message>
    <message>
        <source>pale: a split</source>
        <translation>浅色：分裂</translation>
    </message>
    <message>
        <source>pictures</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>prediction</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>preparing the table (in this order; each may be repeated)</source>
        <translation>整理表格（按此顺序执行；每项都可重复）</translation>
    </message>
    <message>
        <source>print JSON</source>
        <translation>输出 JSON</translation>
    </message>
    <message>
        <source>print the scores as CSV</source>
        <translation>以 CSV 输出得分</translation>
    </message>
    <message>
        <source>print the scores as JSON</source>
        <translation>以 JSON 输出得分</translation>
    </message>
    <message>
        <source>rate of “{name}” in training rows</source>
        <translation>训练行中“{name}”的比率</translation>
    </message>
    <message>
        <source>rate {rate}</source>
        <translation>比率 {rate}</translation>
    </message>
    <message>
        <source>rate {rate} of {rows:,}</source>
        <translation>比率 {rate} · {rows:,} 行</translation>
    </message>
    <message>
        <source>rate ▲</source>
        <translation>比率 ▲</translation>
    </message>
    <message>
        <source>rate ▼</source>
        <translation>比率 ▼</translation>
    </message>
    <message>
        <source>read as categories, because {text} is not a number.</source>
        <translation>按分类值读取，因为 {text} 不是数值。</translation>
    </message>
    <message>
        <source>read it as categories</source>
        <translation>按分类值读取</translation>
    </message>
    <message>
        <source>read it as dates</source>
        <translation>按日期读取</translation>
    </message>
    <message>
        <source>read it as numbers; a target is then predicted as a number</source>
        <translation>按数字读取；若是目标列，则作为数值来预测</translation>
    </message>
    <message>
        <source>read it as ordered categories</source>
        <translation>按有序类别读取</translation>
    </message>
    <message>
        <source>read it as times or durations</source>
        <translation>读作时间或时长</translation>
    </message>
    <message>
        <source>read with a decimal comma; a decimal point would fit too.</source>
        <translation>按以逗号为小数点读取；以句点为小数点也说得通。</translation>
    </message>
    <message>
        <source>read with a decimal point; a decimal comma would fit too.</source>
        <translation>按以句点为小数点读取；以逗号为小数点也说得通。</translation>
    </message>
    <message>
        <source>read with the day first; the month first would fit too.</source>
        <translation>按日在前读取；月在前也说得通。</translation>
    </message>
    <message>
        <source>read with the month first; the day first would fit too.</source>
        <translation>按月在前读取；日在前也说得通。</translation>
    </message>
    <message>
        <source>read_table had to guess how {name} is written, and the tree&apos;s training file was written the other way. Read the file with {option}={value!r}.</source>
        <translation>read_table 只能推测 {name} 的写法，而树的训练文件使用的是另一种写法。请用 {option}={value!r} 读取该文件。</translation>
    </message>
    <message>
        <source>reading FILE (each is inferred unless given)</source>
        <translation>读取 FILE（未指定的各项自动推断）</translation>
    </message>
    <message>
        <source>rename or merge values; an empty NEW makes the value missing</source>
        <translation>给取值改名或合并取值；NEW 为空则把该值设为缺失</translation>
    </message>
    <message>
        <source>repeats of cross-validation (default: up to 10, fewer on a large table)</source>
        <translation>交叉验证的重复次数（默认：最多 10 次，大表会少一些）</translation>
    </message>
    <message>
        <source>replace its table with this file, and print how each segment moved</source>
        <translation>用此文件替换其表格，并输出每个细分群的变化</translation>
    </message>
    <message>
        <source>rising numbers are needed, one fewer than the classes.</source>
        <translation>需要一组递增的数值，个数比类别少一个。</translation>
    </message>
    <message>
        <source>role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>row number</source>
        <translation>行号</translation>
    </message>
    <message>
        <source>rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>rows scored: {value:,}</source>
        <translation>评分行数：{value:,}</translation>
    </message>
    <message>
        <source>rows {first}–{last}</source>
        <translation>第 {first}–{last} 行</translation>
    </message>
    <message>
        <source>rule</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>sampling weights</source>
        <translation>抽样权重</translation>
    </message>
    <message>
        <source>see note {number}</source>
        <translation>见注 {number}</translation>
    </message>
    <message>
        <source>see part {number}</source>
        <translation>见第 {number} 部分</translation>
    </message>
    <message>
        <source>seed</source>
        <translation>种子</translation>
    </message>
    <message>
        <source>segment</source>
        <translation>细分群</translation>
    </message>
    <message>
        <source>selected segment</source>
        <translation>所选细分群</translation>
    </message>
    <message>
        <source>semicolons</source>
        <translation>分号</translation>
    </message>
    <message>
        <source>set aside: {reason}</source>
        <translation>已搁置：{reason}</translation>
    </message>
    <message>
        <source>set it aside</source>
        <translation>搁置该列</translation>
    </message>
    <message>
        <source>set this share of the rows aside at random, and test the tree on it</source>
        <translation>随机留出这一比例的行，并在其上测试树</translation>
    </message>
    <message>
        <source>shares of the classes</source>
        <translation>各类别的比例</translation>
    </message>
    <message>
        <source>sheet {name}</source>
        <translation>工作表 {name}</translation>
    </message>
    <message>
        <source>size ▲</source>
        <translation>规模 ▲</translation>
    </message>
    <message>
        <source>size ▼</source>
        <translation>规模 ▼</translation>
    </message>
    <message>
        <source>some cells have the other decimal mark ({n:,}); {text} in row {row} is read as {value}.</source>
        <translation>有些单元格使用另一种小数点（{n:,} 个）；第 {row} 行的 {text} 读作 {value}。</translation>
    </message>
    <message>
        <source>spaces</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>splits by gain</source>
        <translation>按增益分裂</translation>
    </message>
    <message>
        <source>splits that imitate a random forest</source>
        <translation>模仿随机森林的分裂</translation>
    </message>
    <message>
        <source>splits with lookahead</source>
        <translation>预分裂</translation>
    </message>
    <message>
        <source>such as utf-8, gbk, big5 or cp1252</source>
        <translation>如 utf-8、gbk、big5 或 cp1252</translation>
    </message>
    <message>
        <source>table: {share:.1%}</source>
        <translation>本表：{share:.1%}</translation>
    </message>
    <message>
        <source>tabs</source>
        <translation>制表符</translation>
    </message>
    <message>
        <source>target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>tell classes apart by greys and hatching</source>
        <translation>用灰度和斜线区分类别</translation>
    </message>
    <message>
        <source>test on these rows, and do not grow on them, as in year &gt;= 2025</source>
        <translation>在这些行上测试，而不用它们生成树，例如 year &gt;= 2025</translation>
    </message>
    <message>
        <source>test on this file instead</source>
        <translation>改用此文件来测试</translation>
    </message>
    <message>
        <source>test on this share of the rows instead</source>
        <translation>改为留出这一比例的行来测试</translation>
    </message>
    <message>
        <source>test: no rows</source>
        <translation>测试：无行</translation>
    </message>
    <message>
        <source>test: {figures}</source>
        <translation>测试：{figures}</translation>
    </message>
    <message>
        <source>testing…</source>
        <translation>正在测试…</translation>
    </message>
    <message>
        <source>text is needed here.</source>
        <translation>此处需要文本。</translation>
    </message>
    <message>
        <source>the class of interest (default: the saved one, else yes, 1 or the rarest)</source>
        <translation>关注类别（默认：已保存的类别，否则为 yes、1 或最少见的类别）</translation>
    </message>
    <message>
        <source>the column to predict (default: the declared class, else a guess)</source>
        <translation>要预测的列（默认：文件声明的类别列，否则自动猜测）</translation>
    </message>
    <message>
        <source>the column {name} has another kind now</source>
        <translation>列 {name} 的类型已改变</translation>
    </message>
    <message>
        <source>the column {name} is not in use</source>
        <translation>列 {name} 未被使用</translation>
    </message>
    <message>
        <source>the cost of that mistake, where others cost 1; may be repeated</source>
        <translation>该错误的代价，其他错误的代价为 1；可重复使用</translation>
    </message>
    <message>
        <source>the day of the month</source>
        <translation>当月的第几天</translation>
    </message>
    <message>
        <source>the day without its time</source>
        <translation>去掉时间的日期</translation>
    </message>
    <message>
        <source>the days, months or other units from start to end</source>
        <translation>从 start 到 end 的天数、月数或其他单位数</translation>
    </message>
    <message>
        <source>the decimal mark</source>
        <translation>小数点符号</translation>
    </message>
    <message>
        <source>the dialect of a .sql file (default: {default})</source>
        <translation>.sql 文件的方言（默认：{default}）</translation>
    </message>
    <message>
        <source>the file says so</source>
        <translation>文件如此声明</translation>
    </message>
    <message>
        <source>the file to write: .csv, .tsv or .xlsx</source>
        <translation>要写入的文件：.csv、.tsv 或 .xlsx</translation>
    </message>
    <message>
        <source>the first node is the root, so its parent must be null.</source>
        <translation>第一个节点是根节点，所以其 parent 必须为 null。</translation>
    </message>
    <message>
        <source>the first that is not missing</source>
        <translation>第一个不缺失的值</translation>
    </message>
    <message>
        <source>the form (default: the one that fits)</source>
        <translation>形式（默认：放得下的形式）</translation>
    </message>
    <message>
        <source>the hour</source>
        <translation>小时</translation>
    </message>
    <message>
        <source>the largest</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>the logarithm to base 10</source>
        <translation>以 10 为底的对数</translation>
    </message>
    <message>
        <source>the mean of its {rows} is {rate}</source>
        <translation>其 {rows}的均值为 {rate}</translation>
    </message>
    <message>
        <source>the minute</source>
        <translation>分钟</translation>
    </message>
    <message>
        <source>the month, from 1 to 12</source>
        <translation>月份，1 到 12</translation>
    </message>
    <message>
        <source>the natural logarithm</source>
        <translation>自然对数</translation>
    </message>
    <message>
        <source>the page (default: as large as the tree)</source>
        <translation>页面（默认：与树一样大）</translation>
    </message>
    <message>
        <source>the quarter, from 1 to 4</source>
        <translation>季度，1 到 4</translation>
    </message>
    <message>
        <source>the remainder</source>
        <translation>余数</translation>
    </message>
    <message>
        <source>the resolution of a PNG (default: {default})</source>
        <translation>PNG 的分辨率（默认：{default}）</translation>
    </message>
    <message>
        <source>the rest</source>
        <translation>其余</translation>
    </message>
    <message>
        <source>the rows above the header</source>
        <translation>表头上方的行数</translation>
    </message>
    <message>
        <source>the rows to measure the segments on (default: the tree&apos;s training rows)</source>
        <translation>用于衡量细分群的行（默认：树的训练行）</translation>
    </message>
    <message>
        <source>the rows to predict</source>
        <translation>要预测的行</translation>
    </message>
    <message>
        <source>the same one</source>
        <translation>同一种</translation>
    </message>
    <message>
        <source>the score that ranks and tests: {names}</source>
        <translation>用于排名和检验的指标：{names}</translation>
    </message>
    <message>
        <source>the second</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>the share of new rows that have this class; may be repeated</source>
        <translation>新数据中属于该类别的行的占比；可重复使用</translation>
    </message>
    <message>
        <source>the sheet of a workbook</source>
        <translation>工作簿中的工作表</translation>
    </message>
    <message>
        <source>the smallest</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>the square root</source>
        <translation>平方根</translation>
    </message>
    <message>
        <source>the table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>the target&apos;s distribution and mean</source>
        <translation>目标的分布和均值</translation>
    </message>
    <message>
        <source>the text is not valid Unicode.</source>
        <translation>文本不是有效的 Unicode。</translation>
    </message>
    <message>
        <source>the trees differ here</source>
        <translation>各树在此处不同</translation>
    </message>
    <message>
        <source>the year</source>
        <translation>年份</translation>
    </message>
    <message>
        <source>there is no kind {kind!r}.</source>
        <translation>没有 {kind!r} 这种类型。</translation>
    </message>
    <message>
        <source>there is no root.</source>
        <translation>没有根节点。</translation>
    </message>
    <message>
        <source>tie</source>
        <translation>并列</translation>
    </message>
    <message>
        <source>times</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>too optimistic: {score}</source>
        <translation>偏高：{score}</translation>
    </message>
    <message>
        <source>top {share}</source>
        <translation>前 {share}</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 或 false</translation>
    </message>
    <message>
        <source>true or false is needed here.</source>
        <translation>此处需要 true 或 false。</translation>
    </message>
    <message>
        <source>tuned on these rows: not cross-validated</source>
        <translation>已在这些行上调参：未交叉验证</translation>
    </message>
    <message>
        <source>turn an A4 or Letter page on its side</source>
        <translation>A4 或 Letter 页面采用横向</translation>
    </message>
    <message>
        <source>two of its columns have the same name</source>
        <translation>其中两列同名</translation>
    </message>
    <message>
        <source>two or more rising numbers are needed.</source>
        <translation>需要至少两个递增的数字。</translation>
    </message>
    <message>
        <source>unnamed and mostly empty</source>
        <translation>无列名且大多为空</translation>
    </message>
    <message>
        <source>unpruned</source>
        <translation>未剪枝</translation>
    </message>
    <message>
        <source>unreadable: {column}</source>
        <translation>无法读取：{column}</translation>
    </message>
    <message>
        <source>unseen: {column}</source>
        <translation>未见过：{column}</translation>
    </message>
    <message>
        <source>use it, though it looks like an identifier</source>
        <translation>使用该列，即使它看起来像标识符</translation>
    </message>
    <message>
        <source>used</source>
        <translation>使用</translation>
    </message>
    <message>
        <source>value</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>variance</source>
        <translation>方差</translation>
    </message>
    <message>
        <source>variance {amount}</source>
        <translation>方差 {amount}</translation>
    </message>
    <message>
        <source>weigh each row by it</source>
        <translation>用它为每一行加权</translation>
    </message>
    <message>
        <source>weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>weight: {kind}</source>
        <translation>权重：{kind}</translation>
    </message>
    <message>
        <source>what nodes show (default: counts)</source>
        <translation>节点显示的内容（默认：counts）</translation>
    </message>
    <message>
        <source>when FILE is a project</source>
        <translation>当 FILE 是项目时</translation>
    </message>
    <message>
        <source>where {rule}</source>
        <translation>在 {rule} 处</translation>
    </message>
    <message>
        <source>whether a row names the columns</source>
        <translation>是否有一行是列名</translation>
    </message>
    <message>
        <source>whether the weights count rows or are sampling weights (default: inferred)</source>
        <translation>权重是行的频数还是抽样权重（默认：自动推断）</translation>
    </message>
    <message>
        <source>whole years, as birthdays count</source>
        <translation>整年数，即周岁</translation>
    </message>
    <message>
        <source>with --data, keep its splits and predictions instead of growing it again</source>
        <translation>与 --data 连用时，保留其分裂和预测，而不重新生成</translation>
    </message>
    <message>
        <source>with the high values</source>
        <translation>归入较大的一侧</translation>
    </message>
    <message>
        <source>with the low values</source>
        <translation>归入较小的一侧</translation>
    </message>
    <message>
        <source>x rounded down</source>
        <translation>x 向下取整</translation>
    </message>
    <message>
        <source>x rounded up</source>
        <translation>x 向上取整</translation>
    </message>
    <message>
        <source>x to a power</source>
        <translation>x 的幂</translation>
    </message>
    <message>
        <source>x to so many decimals</source>
        <translation>x 保留指定位数的小数</translation>
    </message>
    <message>
        <source>x without its sign</source>
        <translation>x 的绝对值</translation>
    </message>
    <message>
        <source>x, but missing where it has this value</source>
        <translation>x；等于该值时为缺失</translation>
    </message>
    <message>
        <source>y holds measurements. Use TreeRegressor; or, if they are classes, pass them as text or as a categorical.</source>
        <translation>y 是测量值。请使用 TreeRegressor；如果它们是类别，请以文本或分类类型传入。</translation>
    </message>
    <message>
        <source>y must hold one value for each row.</source>
        <translation>y 必须为每一行提供一个值。</translation>
    </message>
    <message>
        <source>your choice</source>
        <translation>您的选择</translation>
    </message>
    <message>
        <source>{actual} taken for {predicted}, {cost:,.10g}</source>
        <translation>把 {actual} 判为 {predicted}，{cost:,.10g}</translation>
    </message>
    <message>
        <source>{basis}, the mean of {subject} is {rate}.</source>
        <translation>{basis}，{subject} 的均值为 {rate}。</translation>
    </message>
    <message>
        <source>{basis}, the rate of {subject} is {rate}.</source>
        <translation>{basis}，{subject} 的比率为 {rate}。</translation>
    </message>
    <message>
        <source>{best} ranks above {others} by more than noise.</source>
        <translation>{best} 的排名高于 {others}，差距超出噪声。</translation>
    </message>
    <message>
        <source>{calculation}, rounded</source>
        <translation>{calculation}（已舍入）</translation>
    </message>
    <message>
        <source>{cell}: {leaves}, mean depth {depth:.3f}</source>
        <translation>{cell}：{leaves}，平均深度 {depth:.3f}</translation>
    </message>
    <message>
        <source>{column} ({tried} of {total})</source>
        <translation>{column}（{total} 个中的 {tried} 个）</translation>
    </message>
    <message>
        <source>{column} has new values: {values}.</source>
        <translation>{column} 有新的取值：{values}。</translation>
    </message>
    <message>
        <source>{column} in {values}</source>
        <translation>{column} 属于 {values}</translation>
    </message>
    <message>
        <source>{column} is empty now.</source>
        <translation>{column} 现在为空。</translation>
    </message>
    <message>
        <source>{column} is missing</source>
        <translation>{column} 缺失</translation>
    </message>
    <message>
        <source>{column} is not missing</source>
        <translation>{column} 未缺失</translation>
    </message>
    <message>
        <source>{column} is read as numbers, because only some have labels: {labels}.</source>
        <translation>{column} 按数值读取，因为只有部分取值有标签：{labels}。</translation>
    </message>
    <message>
        <source>{column} is {range}</source>
        <translation>{column} 为 {range}</translation>
    </message>
    <message>
        <source>{column} may be a leak: it moves in step with {target}.</source>
        <translation>{column}可能是泄漏：它与{target}同步变化。</translation>
    </message>
    <message>
        <source>{column} may be a leak: it restates {target}.</source>
        <translation>{column}可能是泄漏：它只是{target}的另一种写法。</translation>
    </message>
    <message>
        <source>{column} may be a leak: its ranges are the classes of {target}.</source>
        <translation>{column}可能是泄漏：它的区间正是{target}的类别。</translation>
    </message>
    <message>
        <source>{column} may be a leak: its values are ranges of {target}.</source>
        <translation>{column}可能是泄漏：它的取值正是{target}的区间。</translation>
    </message>
    <message>
        <source>{column} may be a leak: whether it is missing gives away {target}.</source>
        <translation>{column}可能是泄漏：它是否缺失就能看出{target}。</translation>
    </message>
    <message>
        <source>{column} no longer has {values}.</source>
        <translation>{column} 不再包含 {values}。</translation>
    </message>
    <message>
        <source>{column}: read as ordered categories, {scale}.</source>
        <translation>{column}：读作有序类别，{scale}。</translation>
    </message>
    <message>
        <source>{column}: read with a decimal comma here, unlike in training.</source>
        <translation>{column}：这里以逗号为小数点读取，与训练时不同。</translation>
    </message>
    <message>
        <source>{column}: read with a decimal point here, unlike in training.</source>
        <translation>{column}：这里以句点为小数点读取，与训练时不同。</translation>
    </message>
    <message>
        <source>{column}: read with the day first here, unlike in training.</source>
        <translation>{column}：这里按日在前读取，与训练时不同。</translation>
    </message>
    <message>
        <source>{column}: read with the month first here, unlike in training.</source>
        <translation>{column}：这里按月在前读取，与训练时不同。</translation>
    </message>
    <message>
        <source>{column}: the file uses values that it does not declare: {values}.</source>
        <translation>{column}：文件使用了未声明的取值：{values}。</translation>
    </message>
    <message>
        <source>{column}: the tree has never seen {values} (rows: {n:,}). It knows {known}.</source>
        <translation>{column}：这棵树从未见过 {values}（{n:,} 行）。它认识 {known}。</translation>
    </message>
    <message>
        <source>{column}: the tree knows percentages, so 0.5 here is read as 50%.</source>
        <translation>{column}：树使用的是百分数，因此这里的 0.5 读作 50%。</translation>
    </message>
    <message>
        <source>{column}: {note}</source>
        <translation>{column}：{note}</translation>
    </message>
    <message>
        <source>{column}: {theirs} are spelt differently here, and count as {ours}.</source>
        <translation>{column}：这里的 {theirs} 写法不同，视为 {ours}。</translation>
    </message>
    <message>
        <source>{column}: {theirs} end in a full stop here, and count as {ours}.</source>
        <translation>{column}：这里的 {theirs} 以句点结尾，视为 {ours}。</translation>
    </message>
    <message>
        <source>{count:,} branches · gain {gain}</source>
        <translation>{count:,} 个分支 · 增益 {gain}</translation>
    </message>
    <message>
        <source>{count:,} found</source>
        <translation>找到 {count:,} 个</translation>
    </message>
    <message>
        <source>{count:,} in all</source>
        <translation>共 {count:,} 处</translation>
    </message>
    <message>
        <source>{count:,} leaves</source>
        <translation>{count:,} 个叶节点</translation>
    </message>
    <message>
        <source>{count:,} rows</source>
        <translation>{count:,} 行</translation>
    </message>
    <message>
        <source>{count:,} rows have a duplicate. Duplicates are never divided between training and testing.</source>
        <translation>{count:,} 行有重复行。重复行不会被分到训练和测试两边。</translation>
    </message>
    <message>
        <source>{count:,} rows held out</source>
        <translation>留出的 {count:,} 行</translation>
    </message>
    <message>
        <source>{count:,} rows of the test file</source>
        <translation>测试文件的 {count:,} 行</translation>
    </message>
    <message>
        <source>{count:,} segments</source>
        <translation>{count:,} 个细分群</translation>
    </message>
    <message>
        <source>{count} days</source>
        <translation>{count} 天</translation>
    </message>
    <message>
        <source>{count}-fold cross-validation</source>
        <translation>{count} 折交叉验证</translation>
    </message>
    <message>
        <source>{done:,} of {count:,} tables · {method}, seed {seed} · Double-click a cell to open its comparison; right-click to change its target.</source>
        <translation>{done:,} / {count:,} 张表 · {method}，种子 {seed} · 双击单元格打开其比较；右键可更改目标列。</translation>
    </message>
    <message>
        <source>{done} of {count} folds</source>
        <translation>已完成 {done} / {count} 折</translation>
    </message>
    <message>
        <source>{entropy}, rescaled {rescaled}</source>
        <translation>{entropy}，归一化后 {rescaled}</translation>
    </message>
    <message>
        <source>{entropy}, rescaled {rescaled}: not below η</source>
        <translation>{entropy}，归一化后 {rescaled}：不低于 η</translation>
    </message>
    <message>
        <source>{file} defines the target {name} by a formula, which is not supported.</source>
        <translation>{file} 用公式定义了目标 {name}，不支持这种写法。</translation>
    </message>
    <message>
        <source>{file} has no column {name}, so it cannot take the table&apos;s place.</source>
        <translation>{file} 没有列 {name}，因此不能替换当前表格。</translation>
    </message>
    <message>
        <source>{file} has no column {name}, so nothing can be scored.</source>
        <translation>{file} 没有列 {name}，所以无法评分。</translation>
    </message>
    <message>
        <source>{file} has no usable values of {target}, so its segments have no rates.</source>
        <translation>{file} 中没有可用的 {target} 值，因此无法得出细分群的比率。</translation>
    </message>
    <message>
        <source>{file} has none of this table&apos;s columns. It has {names}.</source>
        <translation>{file} 不含此表格的任何列。它包含 {names}。</translation>
    </message>
    <message>
        <source>{file} is not used, because it does not describe these {n} columns.</source>
        <translation>未使用 {file}，因为它描述的不是这 {n} 列。</translation>
    </message>
    <message>
        <source>{file} lacks columns that the tree needs: {absent}. It has {names}.</source>
        <translation>{file} 缺少这棵树需要的列：{absent}。它有 {names}。</translation>
    </message>
    <message>
        <source>{first} against {second}</source>
        <translation>{first} 对 {second}</translation>
    </message>
    <message>
        <source>{first} and {second} grow the same tree from the whole table. Their scores differ because each fold grows its own tree, from fewer rows.</source>
        <translation>{first} 和 {second} 用整张表生成的树相同。得分不同，是因为每一折都用较少的行各自生成一棵树。</translation>
    </message>
    <message>
        <source>{gain:.0%} less error; R² from {before} to {after}</source>
        <translation>误差减少 {gain:.0%}；R² 从 {before} 到 {after}</translation>
    </message>
    <message>
        <source>{gain:.0%} less error; accuracy from {before} to {after}</source>
        <translation>误差减少 {gain:.0%}；准确率从 {before} 到 {after}</translation>
    </message>
    <message>
        <source>{gain} with the best splits below</source>
        <translation>连同下一层最佳分裂为 {gain}</translation>
    </message>
    <message>
        <source>{gain}, minus chance</source>
        <translation>{gain}（扣除偶然增益）</translation>
    </message>
    <message>
        <source>{gain}, with synthetic rows</source>
        <translation>{gain}（计入合成行）</translation>
    </message>
    <message>
        <source>{kind}, {n:,} missing</source>
        <translation>{kind}，缺失 {n:,}</translation>
    </message>
    <message>
        <source>{left} equals {right}</source>
        <translation>{left}等于{right}</translation>
    </message>
    <message>
        <source>{left} minus {right}</source>
        <translation>{left}减{right}</translation>
    </message>
    <message>
        <source>{left} per {right}</source>
        <translation>{left}与{right}之比</translation>
    </message>
    <message>
        <source>{level} range</source>
        <translation>{level} 预测区间</translation>
    </message>
    <message>
        <source>{level} range: {range}</source>
        <translation>{level} 预测区间：{range}</translation>
    </message>
    <message>
        <source>{low} to {high}</source>
        <translation>{low} 至 {high}</translation>
    </message>
    <message>
        <source>{message}. See “{command} --help”.</source>
        <translation>{message}。参见“{command} --help”。</translation>
    </message>
    <message>
        <source>{method} pruning</source>
        <translation>{method}剪枝</translation>
    </message>
    <message>
        <source>{method}, repeated {times} times</source>
        <translation>{method}，重复 {times} 次</translation>
    </message>
    <message>
        <source>{metric} is no score for “{target}”. Choose from {names}.</source>
        <translation>{metric} 不是“{target}”的指标。请从 {names} 中选择。</translation>
    </message>
    <message>
        <source>{milliseconds} ms</source>
        <translation>{milliseconds} 毫秒</translation>
    </message>
    <message>
        <source>{n:,} classes</source>
        <translation>{n:,} 个类别</translation>
    </message>
    <message>
        <source>{n:,} in order</source>
        <translation>{n:,} 个有序值</translation>
    </message>
    <message>
        <source>{n:,} missing</source>
        <translation>缺失 {n:,}</translation>
    </message>
    <message>
        <source>{n:,} of the {total:,} rows become test rows.</source>
        <translation>{total:,} 行中的 {n:,} 行将成为测试行。</translation>
    </message>
    <message>
        <source>{n:,} of {total:,} rows</source>
        <translation>{n:,} / {total:,} 行</translation>
    </message>
    <message>
        <source>{n:,} of {total:,} rows {where}</source>
        <translation>{total:,} 行中的 {n:,} 行：{where}</translation>
    </message>
    <message>
        <source>{n:,} values</source>
        <translation>{n:,} 个取值</translation>
    </message>
    <message>
        <source>{name} (a larger dot is higher)</source>
        <translation>{name}（点越大，值越高）</translation>
    </message>
    <message>
        <source>{name} exists already. To replace it, choose it by its full name.</source>
        <translation>{name} 已存在。若要替换，请用完整的文件名选择它。</translation>
    </message>
    <message>
        <source>{name} from {level}</source>
        <translation>{name} 自 {level} 起</translation>
    </message>
    <message>
        <source>{name} has more than the limit of {limit:,} classes. Choose another target.</source>
        <translation>{name} 的类别超过了 {limit:,} 个的上限。请另选目标。</translation>
    </message>
    <message>
        <source>{name} has more than the limit of {limit:,} values for an ordered column.</source>
        <translation>{name} 的值超过了有序列 {limit:,} 个的上限。</translation>
    </message>
    <message>
        <source>{name} has no value {wanted}. Its values are {values}.</source>
        <translation>{name} 没有取值 {wanted}。其取值为 {values}。</translation>
    </message>
    <message>
        <source>{name} has only one value here.</source>
        <translation>{name} 在这里只有一个取值。</translation>
    </message>
    <message>
        <source>{name} holds a finished tree, which is exported as it is. Leave out the strategy and its options.</source>
        <translation>{name} 保存的是一棵已完成的树，将按原样导出。请去掉策略及其选项。</translation>
    </message>
    <message>
        <source>{name} holds categories, which cannot be cut into ranges.</source>
        <translation>{name} 是分类值，不能切分为区间。</translation>
    </message>
    <message>
        <source>{name} holds categories, which have no order. Name its values instead.</source>
        <translation>{name} 是没有顺序的类别。请直接指明其取值。</translation>
    </message>
    <message>
        <source>{name} holds counts: each row stands for that many rows.</source>
        <translation>{name} 是频数：每一行代表相应数量的行。</translation>
    </message>
    <message>
        <source>{name} holds sampling weights: only their ratios matter, and limits count rows.</source>
        <translation>{name} 是抽样权重：只有其比例起作用，各项限制按行数计。</translation>
    </message>
    <message>
        <source>{name} holds {kind}, and {text} is none. To give its values names, read it as categories first.</source>
        <translation>{name} 的内容是{kind}，而 {text} 不是。若要给它的取值命名，请先按类别读取。</translation>
    </message>
    <message>
        <source>{name} is an identifier that repeats, so it keeps its rows together.</source>
        <translation>{name}是重复出现的标识符，因此同值的行不会被分开。</translation>
    </message>
    <message>
        <source>{name} is empty, so no row has a class. Choose another target.</source>
        <translation>{name} 为空，所以没有任何一行有类别。请另选目标。</translation>
    </message>
    <message>
        <source>{name} is left out. {cause}</source>
        <translation>已略去 {name}。{cause}</translation>
    </message>
    <message>
        <source>{name} is the target, so it cannot choose the test rows.</source>
        <translation>{name} 是目标列，不能用来选择测试行。</translation>
    </message>
    <message>
        <source>{name} is the target. Choose another target first.</source>
        <translation>{name} 是目标。请先另选一个目标。</translation>
    </message>
    <message>
        <source>{name} is written like {example}.</source>
        <translation>{name} 的写法是 {example}。</translation>
    </message>
    <message>
        <source>{name} is {found}, and {wanted} is needed here.</source>
        <translation>{name} 是{found}，而这里需要{wanted}。</translation>
    </message>
    <message>
        <source>{name} must hold one value for each of the {n:,} rows.</source>
        <translation>{name} 必须为 {n:,} 行中的每一行提供一个值。</translation>
    </message>
    <message>
        <source>{name} no longer divides its rows</source>
        <translation>{name} 已无法划分其中的行</translation>
    </message>
    <message>
        <source>{name} was changed by another window or program after you opened or saved it. Overwriting it loses those changes.</source>
        <translation>在你打开或保存之后，{name} 已被另一个窗口或程序修改。覆盖它会丢失那些修改。</translation>
    </message>
    <message>
        <source>{name} was tuned on these rows, so only a test file can score it fairly.</source>
        <translation>{name} 已在这些行上调参，只有测试文件才能公允地评分。</translation>
    </message>
    <message>
        <source>{name} weighs the rows, so it must be read as numbers.</source>
        <translation>{name} 是行权重，因此必须按数字读取。</translation>
    </message>
    <message>
        <source>{name}, by formula</source>
        <translation>{name}（按公式）</translation>
    </message>
    <message>
        <source>{name}, for {target}: {summary}</source>
        <translation>{name}，预测 {target}：{summary}</translation>
    </message>
    <message>
        <source>{name}, from page {page}</source>
        <translation>{name}，接第 {page} 页</translation>
    </message>
    <message>
        <source>{name}, in bands</source>
        <translation>{name}（区间）</translation>
    </message>
    <message>
        <source>{name}, recoded</source>
        <translation>{name}（重新编码）</translation>
    </message>
    <message>
        <source>{name}, {count:,} random rows</source>
        <translation>{name}，随机 {count:,} 行</translation>
    </message>
    <message>
        <source>{options} cannot be used with a project, which holds its table as it was read. Change the project in the window.</source>
        <translation>{options} 不能用于项目，因为项目保存的是已读取的表格。请在窗口中修改项目。</translation>
    </message>
    <message>
        <source>{option} has an effect only with {other} {value}.</source>
        <translation>{option} 只在 {other} {value} 时有效。</translation>
    </message>
    <message>
        <source>{option} is not an option of {strategy}. It is for: {owners}.</source>
        <translation>{option} 不是 {strategy} 的选项。它适用于：{owners}。</translation>
    </message>
    <message>
        <source>{option} must be from {low} to {high}, not {value:g}.</source>
        <translation>{option} 须在 {low} 到 {high} 之间，不能是 {value:g}。</translation>
    </message>
    <message>
        <source>{option} must be one of {names}, not {value!r}.</source>
        <translation>{option} 须为 {names} 之一，不能是 {value!r}。</translation>
    </message>
    <message>
        <source>{option} must be {wanted}, not {value!r}.</source>
        <translation>{option} 必须是 {wanted}，不能是 {value!r}。</translation>
    </message>
    <message>
        <source>{option} must end with a number, not {value!r}.</source>
        <translation>{option} 必须以一个数结尾，而不是 {value!r}。</translation>
    </message>
    <message>
        <source>{option} needs a picture to write, such as -o tree.pdf.</source>
        <translation>{option} 需要一个要写入的图片文件，例如 -o tree.pdf。</translation>
    </message>
    <message>
        <source>{place:,} of {count:,}</source>
        <translation>{place:,}/{count:,}</translation>
    </message>
    <message>
        <source>{range} or missing</source>
        <translation>{range} 或缺失</translation>
    </message>
    <message>
        <source>{range} or {others}</source>
        <translation>{range} 或 {others}</translation>
    </message>
    <message>
        <source>{rate} of its {rows} have {subject}</source>
        <translation>其 {rows}中有 {rate} 为 {subject}</translation>
    </message>
    <message>
        <source>{rate} of {rows:,}</source>
        <translation>{rows:,} 行中 {rate}</translation>
    </message>
    <message>
        <source>{reason} Choose another strategy, or cut “{target}” into ranges.</source>
        <translation>{reason}请选择其他策略，或将“{target}”划分为区间。</translation>
    </message>
    <message>
        <source>{right:,} of {rows:,}</source>
        <translation>{right:,}/{rows:,} 行</translation>
    </message>
    <message>
        <source>{rows:,} rows × {columns:,} columns</source>
        <translation>{rows:,} 行 × {columns:,} 列</translation>
    </message>
    <message>
        <source>{rows} {where}</source>
        <translation>{rows}：{where}</translation>
    </message>
    <message>
        <source>{rows}, {share} of all</source>
        <translation>{rows}，占全部的 {share}</translation>
    </message>
    <message>
        <source>{rows}; {share} of the weight</source>
        <translation>{rows}；占总权重的 {share}</translation>
    </message>
    <message>
        <source>{scale}; off the scale: {values}</source>
        <translation>{scale}；不参与排序：{values}</translation>
    </message>
    <message>
        <source>{score} (baseline {baseline})</source>
        <translation>{score}（基线 {baseline}）</translation>
    </message>
    <message>
        <source>{score} vs {baseline}</source>
        <translation>{score} 对 {baseline}</translation>
    </message>
    <message>
        <source>{seconds:.1f} s</source>
        <translation>{seconds:.1f} 秒</translation>
    </message>
    <message>
        <source>{share:.0%} held out</source>
        <translation>留出 {share:.0%}</translation>
    </message>
    <message>
        <source>{share:.0%} of the highest</source>
        <translation>最高值的 {share:.0%}</translation>
    </message>
    <message>
        <source>{share:.1%} within their {level} ranges</source>
        <translation>{share:.1%} 落在 {level} 预测区间内</translation>
    </message>
    <message>
        <source>{share} at random</source>
        <translation>随机 {share}</translation>
    </message>
    <message>
        <source>{share} by weight</source>
        <translation>{share}（按权重）</translation>
    </message>
    <message>
        <source>{share} of rows</source>
        <translation>占行数 {share}</translation>
    </message>
    <message>
        <source>{share} of weight</source>
        <translation>占权重 {share}</translation>
    </message>
    <message>
        <source>{shown:,} of {count:,} nodes</source>
        <translation>{shown:,}/{count:,} 个节点</translation>
    </message>
    <message>
        <source>{some} and {last}</source>
        <translation>{some} 和 {last}</translation>
    </message>
    <message>
        <source>{spellings} count as one value.</source>
        <translation>{spellings} 视为同一个取值。</translation>
    </message>
    <message>
        <source>{strategies} would also take {name}.</source>
        <translation>{strategies} 也会选 {name}。</translation>
    </message>
    <message>
        <source>{strategies} would stop here.</source>
        <translation>{strategies} 会在此停止。</translation>
    </message>
    <message>
        <source>{strategies} would take {name}.</source>
        <translation>{strategies} 会选 {name}。</translation>
    </message>
    <message>
        <source>{strategy} cannot predict a number</source>
        <translation>{strategy} 不能预测数值</translation>
    </message>
    <message>
        <source>{strategy} cannot predict a number, so Auto grows the tree.</source>
        <translation>{strategy} 不能预测数值，因此改用“自动”生成树。</translation>
    </message>
    <message>
        <source>{strategy} splits on {name}</source>
        <translation>{strategy}：按 {name} 分裂</translation>
    </message>
    <message>
        <source>{strategy}, edited by hand</source>
        <translation>{strategy}，已手动修改</translation>
    </message>
    <message>
        <source>{target} is a number, so it has no class of interest.</source>
        <translation>{target} 是数值，因此没有关注类别。</translation>
    </message>
    <message>
        <source>{target} is a number, so it has no classes for costs, priors or a cut-off.</source>
        <translation>{target} 是数值，没有可用于代价、先验或判定阈值的类别。</translation>
    </message>
    <message>
        <source>{text} cannot be read as a cut.</source>
        <translation>{text} 不能作为分界点。</translation>
    </message>
    <message>
        <source>{text} cannot be read as {wanted}.</source>
        <translation>{text} 不能读作{wanted}。</translation>
    </message>
    <message>
        <source>{text} does not fit here.</source>
        <translation>这里不能写 {text}。</translation>
    </message>
    <message>
        <source>{text} is read as a number; is it a typing error?</source>
        <translation>{text} 被读作数值；它是否为输入错误？</translation>
    </message>
    <message>
        <source>{title}: {credit}.</source>
        <translation>{title}：{credit}。</translation>
    </message>
    <message>
        <source>{total} ({mean} per row)</source>
        <translation>{total}（每行 {mean}）</translation>
    </message>
    <message>
        <source>{values} differ only in a full stop, and are kept apart.</source>
        <translation>{values} 只差一个句点，仍视为不同的取值。</translation>
    </message>
    <message>
        <source>{value} or above</source>
        <translation>{value}及以上</translation>
    </message>
    <message>
        <source>{value} or below</source>
        <translation>{value}及以下</translation>
    </message>
    <message>
        <source>{which}: {rows} ({share}), with a mean of {rate}.</source>
        <translation>{which}：{rows}（{share}），均值为 {rate}。</translation>
    </message>
    <message>
        <source>{which}: {rows} ({share}), with a rate of {rate}.</source>
        <translation>{which}：{rows}（{share}），比率为 {rate}。</translation>
    </message>
    <message>
        <source>{width:,.1f} × {height:,.1f} cm</source>
        <translation>{width:,.1f} × {height:,.1f} 厘米</translation>
    </message>
    <message>
        <source>{width:,} × {height:,} pixels</source>
        <translation>{width:,} × {height:,} 像素</translation>
    </message>
    <message>
        <source>η</source>
        <translation>η</translation>
    </message>
    <message>
        <source>η {eta:g}, Base {base:g}</source>
        <translation>η {eta:g}，Base {base:g}</translation>
    </message>
    <message>
        <source>↑ continued from page {number}</source>
        <translation>↑ 上接第 {number} 页</translation>
    </message>
    <message>
        <source>→ a leaf&apos;s prediction</source>
        <translation>→ 叶节点的预测</translation>
    </message>
    <message>
        <source>→ {name}, p. {page}</source>
        <translation>→ {name}，{page} 页</translation>
    </message>
    <message>
        <source>↓ continues on page {number}</source>
        <translation>↓ 下转第 {number} 页</translation>
    </message>
    <message>
        <source>≈ marks a result that was worked out before its parts were rounded.</source>
        <translation>≈ 表示结果是用舍入前的数算出的。</translation>
    </message>
    <message>
        <source>≠ Differs from {name} at depth {depth}: {own}, not {other}.</source>
        <translation>≠ 与 {name} 在深度 {depth} 处不同：是 {own}，而非 {other}。</translation>
    </message>
    <message>
        <source>≠ Differs from {name} at the root: {own}, not {other}.</source>
        <translation>≠ 与 {name} 在根节点不同：是 {own}，而非 {other}。</translation>
    </message>
    <message>
        <source>≠ Differs from {name} in {count:,} places.</source>
        <translation>≠ 与 {name} 有 {count:,} 处不同。</translation>
    </message>
    <message>
        <source>≠ marks where the trees differ. The value is the selected tree&apos;s.</source>
        <translation>≠ 表示各树在此项上不同，显示的是所选树的值。</translation>
    </message>
    <message>
        <source>≤ {threshold}: gain {gain}</source>
        <translation>≤ {threshold}：增益 {gain}</translation>
    </message>
    <message>
        <source>⚠ Not applied: {reason}.</source>
        <translation>⚠ 未应用：{reason}。</translation>
    </message>
</context>
</TS>
