package main

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// An ownership is a file's owner and access list, or nil on a volume that has none.
type ownership struct{ descriptor *windows.SECURITY_DESCRIPTOR }

func ownershipOf(path string) ownership {
	descriptor, _ := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.OWNER_SECURITY_INFORMATION|windows.DACL_SECURITY_INFORMATION)
	return ownership{descriptor}
}

func stateOf(file *os.File) (fileState, error) {
	var details windows.ByHandleFileInformation
	if err := windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &details); err != nil {
		return fileState{}, err
	}
	info, err := file.Stat()
	return fileState{info, ownershipOf(file.Name()), uint64(details.NumberOfLinks)}, err
}

// sameOwnerAndLinks cannot tell, as a FileInfo holds neither here.
func (fileState) sameOwnerAndLinks(fs.FileInfo) bool { return true }

// giveTo asks for no change that is not needed: most files inherit all from their folder.
func (o ownership) giveTo(file *os.File) error {
	current := ownershipOf(file.Name()).descriptor
	if o.descriptor == nil || current == nil || current.String() == o.descriptor.String() {
		return nil
	}
	// The system wrote both descriptors, so their parts are well formed.
	owner, _, _ := o.descriptor.Owner()
	list, _, _ := o.descriptor.DACL()
	var parts windows.SECURITY_INFORMATION = windows.DACL_SECURITY_INFORMATION
	if control, _, _ := o.descriptor.Control(); control&windows.SE_DACL_PROTECTED != 0 {
		parts |= windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	if creator, _, _ := current.Owner(); owner != nil && (creator == nil || !owner.Equals(creator)) {
		parts |= windows.OWNER_SECURITY_INFORMATION
	}
	return windows.SetNamedSecurityInfo(file.Name(), windows.SE_FILE_OBJECT, parts, owner, nil, list, nil)
}

// copyPermissions has nothing to add: the access list came with the owner.
func copyPermissions(string, fs.FileMode, *os.File) error { return nil }
