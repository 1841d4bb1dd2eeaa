package powershell

import "strings"

// A cmdlet is all that Claude Code knows of one. A list of words is one string, with spaces between them.
type cmdlet struct {
	names string // its own, and then the aliases that Claude Code knows

	// readOnlyWith lists the parameters with which it needs no rule.
	readOnlyWith string
	shapesOutput bool // it may follow an edit that the mode approves
	isEdit       bool // accept-edits mode runs it
	// unchecked says what it does that no rule for it approves.
	unchecked string

	// These are set where its files are checked. Any parameter that they lack hides the files.
	use                     Use
	paths, switches, valued string
	moves                   bool // it changes the shell's folder
	namesItsFiles           bool // its output is the files that it was given, so another cmdlet may take them
	takesAddress            bool // its first argument is no file, and it need not write one
}

// The lists that several cmdlets share.
const (
	anyParameter = "*"
	noParameter  = " "

	usualPaths = "Path LiteralPath PSPath LP"
	filters    = "Filter Include Exclude Credential"
	confirming = "Force WhatIf Confirm"

	webSwitches = "UseBasicParsing AllowUnencryptedAuthentication UseDefaultCredentials SkipCertificateCheck " +
		"DisableKeepAlive SkipHeaderValidation AllowInsecureRedirect PassThru Resume SkipHttpErrorCheck"
	webValued = "Uri HttpVersion WebSession SessionVariable Authentication Credential CertificateThumbprint " +
		"Certificate Token UserAgent Headers MaximumRedirection MaximumRetryCount RetryIntervalSec Method Proxy " +
		"ProxyCredential Body Form ContentType TransferEncoding TimeoutSec"

	// Every cmdlet takes these.
	commonSwitches = "Verbose Debug"
	commonActions  = "ErrorAction WarningAction InformationAction ProgressAction ea wa"
	commonValued   = commonActions + " ErrorVariable WarningVariable InformationVariable OutVariable OutBuffer " +
		"PipelineVariable"
)

var readers = []cmdlet{
	{
		names: "Get-ChildItem gci ls dir", use: Reads, paths: usualPaths,
		switches: "Recurse Force Name FollowSymlink Directory File Hidden ReadOnly System",
		valued:   filters + " Depth Attributes",
		readOnlyWith: "Path LiteralPath Filter Include Exclude Recurse Depth Force Name Attributes Directory File " +
			"Hidden ReadOnly System",
	},
	{
		names: "Get-Content gc cat type", use: Reads, paths: usualPaths, switches: "Force Wait Raw AsByteStream",
		valued:       filters + " ReadCount TotalCount Tail Head First Last Delimiter Encoding Stream",
		readOnlyWith: "Path LiteralPath ReadCount TotalCount Tail Head Delimiter Raw Encoding",
	},
	{
		names: "Select-String sls", use: Reads, paths: usualPaths,
		switches: "Raw SimpleMatch CaseSensitive Quiet List NoEmphasis NotMatch AllMatches",
		valued:   "Culture InputObject Pattern Include Exclude Encoding Context",
		readOnlyWith: "Path LiteralPath InputObject Pattern Raw SimpleMatch CaseSensitive Quiet List NoEmphasis " +
			"NotMatch AllMatches Encoding Context",
	},
	{
		names: "Get-Item gi", use: Reads, paths: usualPaths, switches: "Force", valued: filters + " Stream",
		readOnlyWith: "Path LiteralPath Force Stream", namesItsFiles: true,
	},
	{
		names: "Get-ItemProperty gp", use: Reads, paths: usualPaths, valued: filters + " Name",
		readOnlyWith: "Path LiteralPath Name", namesItsFiles: true,
	},
	{
		names: "Get-ItemPropertyValue", use: Reads, paths: usualPaths, valued: filters + " Name",
		readOnlyWith: "Path LiteralPath Name",
	},
	{
		names: "Test-Path", use: Reads, paths: usualPaths, switches: "IsValid",
		valued:       filters + " PathType OlderThan NewerThan",
		readOnlyWith: "Path LiteralPath Filter Include Exclude PathType IsValid OlderThan NewerThan", namesItsFiles: true,
	},
	{
		names: "Resolve-Path", use: Reads, paths: usualPaths, switches: "Relative Force",
		valued: "RelativeBasePath Credential", readOnlyWith: "Path LiteralPath Relative", namesItsFiles: true,
	},
	{names: "Convert-Path", use: Reads, paths: usualPaths, readOnlyWith: "Path LiteralPath", namesItsFiles: true},
	{
		names: "Get-FileHash", use: Reads, paths: usualPaths, valued: "InputStream Algorithm",
		readOnlyWith: "Path LiteralPath InputStream Algorithm", namesItsFiles: true,
	},
	{
		names: "Get-Acl", use: Reads, paths: usualPaths, switches: "Audit", valued: filters + " InputObject",
		readOnlyWith: "Path LiteralPath Audit Filter Include Exclude", namesItsFiles: true,
	},
	{
		names: "Format-Hex", use: Reads, paths: usualPaths, switches: "Raw", valued: "InputObject Encoding Count Offset",
		readOnlyWith: "Path LiteralPath InputObject Encoding Count Offset",
	},
	{names: "Select-Xml", use: Reads, paths: usualPaths, valued: "Xml Content XPath Namespace"},
	{
		names: "Get-WinEvent", use: Reads, paths: "Path", switches: "Force Oldest",
		valued:       "LogName ListLog ListProvider ProviderName MaxEvents FilterXPath ComputerName",
		readOnlyWith: "Path LogName ListLog ListProvider ProviderName MaxEvents FilterXPath Force Oldest",
	},
	{
		names: "Get-Module gmo", use: Reads, paths: "Name FullyQualifiedName", valued: "PSEdition PSSession CimSession",
		unchecked: loadsCode,
	},
	changingFolder("Set-Location sl cd chdir"),
	changingFolder("Push-Location pushd"),
	changingFolder("Pop-Location popd"),
}

func changingFolder(names string) cmdlet {
	return cmdlet{
		names: names, use: Reads, paths: usualPaths, switches: "PassThru", valued: "StackName",
		readOnlyWith: "Path LiteralPath PassThru StackName", moves: true,
	}
}

var writers = []cmdlet{
	editing("Set-Content", "PassThru NoNewline AsByteStream", "Value Encoding Stream"),
	editing("Add-Content ac", "PassThru NoNewline AsByteStream", "Value Encoding Stream"),
	editing("Clear-Content clc", "", "Stream"),
	editing("Remove-Item ri rm del erase rd rmdir", "Recurse", "Stream"),
	writing("New-Item ni mkdir md", "Path Name", "", "ItemType Type Value Credential"),
	writing("Copy-Item cpi cp copy", usualPaths+" Destination", "Container Recurse PassThru",
		filters+" FromSession ToSession"),
	writing("Move-Item mi mv move", usualPaths+" Destination", "PassThru", filters),
	writing("Rename-Item rni ren", usualPaths, "PassThru", "NewName Credential"),
	writing("Set-Item si", usualPaths, "PassThru", filters+" Value"),
	writing("Clear-Item cli", usualPaths, "", filters),
	writing("New-ItemProperty", usualPaths, "", filters+" Name PropertyType Value"),
	writing("Set-ItemProperty sp", usualPaths, "PassThru", filters+" Name Value InputObject"),
	writing("Remove-ItemProperty rp", usualPaths, "", filters+" Name"),
	writing("Out-File", usualPaths+" FilePath", "Append NoClobber NoNewline", "Encoding Width InputObject"),
	writing("Tee-Object tee", usualPaths+" FilePath", "Append", "InputObject Encoding Variable"),
	writing("Export-Csv epcsv", usualPaths,
		"NoClobber Append UseCulture IncludeTypeInformation NoTypeInformation NoHeader",
		"InputObject Encoding Delimiter QuoteFields UseQuotes"),
	writing("Export-Clixml", usualPaths, "NoClobber", "Depth InputObject Encoding"),
	writing("Export-Alias epal", usualPaths, "PassThru Append NoClobber", "Name As Description Scope"),
	writing("Compress-Archive", usualPaths+" DestinationPath", "Update PassThru", "CompressionLevel"),
	writing("Expand-Archive", usualPaths+" DestinationPath", "PassThru", ""),
	{
		names: "Invoke-WebRequest iwr", use: Changes, takesAddress: true, paths: "InFile OutFile",
		switches: webSwitches, valued: webValued,
	},
	{
		names: "Invoke-RestMethod irm", use: Changes, takesAddress: true, paths: "InFile OutFile",
		switches: webSwitches + " FollowRelLink", valued: webValued + " MaximumFollowRelLink StatusCodeVariable",
	},
}

func writing(names, paths, switches, valued string) cmdlet {
	return cmdlet{names: names, use: Changes, paths: paths, switches: confirming + " " + switches, valued: valued}
}

func editing(names, switches, valued string) cmdlet {
	edit := writing(names, usualPaths, switches, filters+" "+valued)
	edit.isEdit = true
	return edit
}

// readOnlyCmdlets touch no file. Each has the parameters with which it stays read-only.
var readOnlyCmdlets = map[string]string{
	"Write-Output echo write": "InputObject NoEnumerate",
	"Write-Host":              "Object NoNewline Separator ForegroundColor BackgroundColor",
	"Start-Sleep sleep":       "Seconds Milliseconds Duration",
	"Get-Location gl pwd":     "PSProvider PSDrive Stack StackName",
	"Get-Date":                "Date DisplayHint UFormat Format AsUTC",
	"Join-Path":               "Path ChildPath AdditionalChildPath",
	"Split-Path":              "Path LiteralPath Qualifier NoQualifier Parent Leaf LeafBase Extension IsAbsolute",
	"Join-String":             "Property Separator SingleQuote DoubleQuote FormatString InputObject",
	"ConvertFrom-Json":        "InputObject AsHashtable Depth NoEnumerate",
	"ConvertTo-Json":          "InputObject Depth Compress EnumsAsStrings AsArray",
	"ConvertTo-Csv":           "InputObject Delimiter NoTypeInformation UseQuotes NoHeader",
	"ConvertTo-Html":          "InputObject Property Body Head Title As Fragment",
	"Get-PSDrive":             "Name Scope PSProvider",
	"Get-NetAdapter":          "Name InterfaceDescription InterfaceIndex Physical",
	"Get-NetIPAddress":        "InterfaceIndex InterfaceAlias AddressFamily Type",
	"Get-NetRoute":            "InterfaceIndex InterfaceAlias AddressFamily DestinationPrefix",
	"Get-DnsClient":           "InterfaceIndex InterfaceAlias",
	"Get-History h history":   "Id Count",
	"Get-Alias":               "Name Exclude Scope Definition",
	"Get-ComputerInfo":        "Property",
	"Get-Culture":             "Name NoUserOverrides ListAvailable",
	"Get-TimeZone":            "Id Name ListAvailable",
	"Get-PSProvider":          "PSProvider",
	"Get-Uptime":              "Since",
	"Get-Host":                noParameter,
	"Get-UICulture":           noParameter,
	"Get-Random":              anyParameter,
	"Get-Member":              anyParameter,
	"Get-Unique":              anyParameter,
	"Compare-Object":          anyParameter,
	"ConvertTo-Xml":           anyParameter,
}

// outputShapers are read-only with any parameter.
var outputShapers = []string{
	"Select-Object select", "Where-Object where ?", "Sort-Object", "Group-Object", "Measure-Object measure",
	"Format-Table ft", "Format-List fl", "Format-Wide fw", "Format-Custom", "Out-String", "Out-Host oh",
}

const loadsCode = "loads code"

// uncheckedCmdlets lists, by what they do, the cmdlets that no rule for them approves.
var uncheckedCmdlets = map[string][]string{
	"runs code that cannot be checked": {
		"Invoke-Expression iex", "Invoke-Command icm", "Invoke-Item ii", "Invoke-CimMethod", "Invoke-WmiMethod iwmi",
		"Start-Job sajb", "Start-ThreadJob", "Register-ScheduledJob", "Register-ScheduledTask", "pwsh", "powershell",
		"New-Object", "ForEach-Object foreach %",
	},
	loadsCode: {
		"Add-Type", "Import-Module ipmo", "Install-Module", "Install-Script", "Save-Module", "Update-Module",
		"Start-BitsTransfer",
	},
	"can change the meaning of later commands": {"Set-Alias", "New-Alias", "Set-Variable sv", "New-Variable"},
}

// otherAliases are those of cmdlets of which Claude Code knows nothing more.
var otherAliases = []string{
	"Start-Process start saps", "Stop-Process kill spps", "Get-Process ps gps", "Get-Command gcm", "Get-Help man help",
	"Get-Service gsv", "Get-Variable gv", "Clear-Host clear cls", "Enter-PSSession etsn", "Exit-PSSession exsn",
	"New-PSSession nsn", "Get-PSSession gsn", "Remove-PSSession rsn",
}

// cmdletsByName is by each name and alias, in lower case.
var cmdletsByName = func() map[string]*cmdlet {
	byName := map[string]*cmdlet{}
	add := func(cmdlets ...cmdlet) {
		for i := range cmdlets {
			for name := range strings.FieldsSeq(strings.ToLower(cmdlets[i].names)) {
				byName[name] = &cmdlets[i]
			}
		}
	}
	add(readers...)
	add(writers...)
	add(
		cmdlet{names: "Out-Null", readOnlyWith: noParameter, shapesOutput: true},
		cmdlet{names: "New-PSDrive", moves: true},
	)
	for names, parameters := range readOnlyCmdlets {
		add(cmdlet{names: names, readOnlyWith: parameters})
	}
	for _, names := range outputShapers {
		add(cmdlet{names: names, readOnlyWith: anyParameter, shapesOutput: true})
	}
	for what, list := range uncheckedCmdlets {
		for _, names := range list {
			add(cmdlet{names: names, unchecked: what})
		}
	}
	for _, names := range otherAliases {
		add(cmdlet{names: names})
	}
	return byName
}()

func (c *cmdlet) name() string {
	name, _, _ := strings.Cut(c.names, " ")
	return name
}

// cmdlet is the command's record, which is empty for any other program.
func (c *Command) cmdlet() *cmdlet {
	if known := cmdletsByName[c.Name()]; known != nil {
		return known
	}
	return &cmdlet{}
}
